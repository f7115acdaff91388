#ifndef LIBC_STDLIB_COMMAND_H
#define LIBC_STDLIB_COMMAND_H

#include <stdint.h>

// Sends the command with the program's environment. Returns the result, or a negative errno.
int64_t __lanec_send_command(uint16_t opcode, const char *command, uint32_t piped_stream);

#endif
