// Services that end the program, ask after the output ring, and say who runs it.
#ifndef RPC_WIRE_PROCESS_H
#define RPC_WIRE_PROCESS_H

#include "rpc/wire/request.h"

enum {
    OPCODE_EXIT = 0x100,             // struct exit_arguments
    OPCODE_ABORT = 0x101,            // struct abort_arguments; input: a message
    OPCODE_ASSERTION_FAILED = 0x102, // struct abort_arguments; input: file, function and
                                     // expression, each ending in a null
    OPCODE_FLUSH_OUTPUT = 0x103,     // struct flush_output_arguments; fails with the stream's first
                                     // write error since the last such call
    OPCODE_IGNORED_ERROR = 0x10f,    // struct ignored_error_arguments
    OPCODE_IDENTITY = 0x104,         // struct identity_arguments
    OPCODE_DESCRIBE_HOST = 0x105,    // output: struct host_description
    OPCODE_RANDOM_BYTES = 0x106,     // output: at most RANDOM_BYTES_LIMIT; returns their count
    OPCODE_BLOCKS_MISSING = 0x107,   // struct blocks_missing_arguments
    OPCODE_FIND_ACCOUNTS = 0x108,    // see accounts.h
    OPCODE_STACK_OVERFLOW = 0x109,   // input: the function's name
    OPCODE_GROUPS = 0x10a,           // see accounts.h
};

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
    uint32_t clears; // later calls no longer fail for that error
};

struct ignored_error_arguments {
    int32_t error; // or 0, if the program has now seen one that it had ignored
};

enum identity {
    IDENTITY_PROCESS,
    IDENTITY_USER,
    IDENTITY_EFFECTIVE_USER,
    IDENTITY_GROUP,
    IDENTITY_EFFECTIVE_GROUP,
};

struct identity_arguments {
    uint32_t which; // enum identity
};

struct host_description {
    uint64_t commands_user_microseconds, commands_system_microseconds;
    char name[72];
};

enum { RANDOM_BYTES_LIMIT = 8192 };

struct blocks_missing_arguments {
    uint32_t started, wanted;
};

#endif
