// The server's end of the output ring. Everything here needs the serving lock.
#ifndef RPC_SERVER_RING_DRAIN_H
#define RPC_SERVER_RING_DRAIN_H

#include "rpc/wire/ring_record.h"
#include <lanec/server.h>

struct ring_drain {
    uint64_t position;
    int write_errors[RING_STDERR + 1]; // by stream: the first that the program has not been told of

    // Records gather here, so that many lines take one write. It is empty between drains.
    enum ring_stream batch_stream;
    size_t batch_size;
    unsigned char batch[4 * RING_RECORD_LIMIT];
};

// Writes the records that are ready, but not so many that the ports starve. Returns whether there
// were any.
bool ring_drain(lanec_server *server);

// Also finds the records behind one that will never be finished, as after a fault.
void ring_drain_past_gaps(lanec_server *server);

// Returns and clears the stream's write error.
int ring_take_write_error(lanec_server *server, enum ring_stream stream);

// Continues after short and interrupted writes. Returns 0 or an errno.
int write_whole(int fd, const void *data, size_t size);

#endif
