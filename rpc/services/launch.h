// Starts a program on the host as a child of the device's would start.
#ifndef RPC_SERVICES_LAUNCH_H
#define RPC_SERVICES_LAUNCH_H

#include "rpc/server/service.h"
#include "rpc/wire/shell.h"

struct launch {
    const char *file, *search_path;
    char **words, **variables;
    struct spawn_attributes attributes;
    char **actions; // each a struct spawn_action, and its path
    size_t action_count;
    int piped, pipe_end; // the child's number, or -1, that gets this descriptor of the host's
};

// Needs may_block, and cancelling off. Returns the process, or a negative errno.
int64_t launch_program(const struct service_call *call, const struct launch *launch);

#endif
