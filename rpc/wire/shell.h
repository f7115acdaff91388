// The service behind system().
#ifndef RPC_WIRE_SHELL_H
#define RPC_WIRE_SHELL_H

#include "rpc/wire/request.h"

enum {
    // struct run_command_arguments; input: the command, then each NAME=value of its environment,
    // each ending in a null. Returns the shell's wait status.
    OPCODE_RUN_COMMAND = 0x500,
};

struct run_command_arguments {
    uint64_t input_size; // before any cut to fit the window
};

FROZEN_SIZE(struct run_command_arguments, 8);

#endif
