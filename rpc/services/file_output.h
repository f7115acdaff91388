// Where the output ring's bytes go: to whatever the device's descriptor 1 or 2 names now.
#ifndef RPC_SERVICES_FILE_OUTPUT_H
#define RPC_SERVICES_FILE_OUTPUT_H

#include <lanec/server.h>

// Returns 0 or an errno.
int file_write_output(lanec_server *server, int descriptor, const void *bytes, size_t size);

#endif
