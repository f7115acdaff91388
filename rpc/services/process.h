// Services that end the program, and the one that asks after the output ring.
#ifndef RPC_SERVICES_PROCESS_H
#define RPC_SERVICES_PROCESS_H

#include "rpc/request.h"

enum {
    OPCODE_EXIT = PROCESS_OPCODES, // struct exit_arguments
    OPCODE_ABORT,                  // struct abort_arguments; input: a message
    OPCODE_ASSERTION_FAILED,       // struct abort_arguments; input: file, function and expression,
                                   // each ending in a null
    OPCODE_FLUSH_OUTPUT,           // struct flush_output_arguments; fails with the stream's first
                                   // write error since the last such call
    OPCODE_GETPID,
};

enum { ABORT_TEXT_LIMIT = 4096 };

struct exit_arguments {
    int32_t status;
};

struct abort_arguments {
    uint64_t block;
    uint32_t thread;
    uint32_t line;
};

struct flush_output_arguments {
    uint32_t stream; // enum ring_stream
};

#endif
