// The children that the device has started. The application's others are not its business, and
// one instance's are not another's.
#ifndef RPC_SERVICES_CHILDREN_H
#define RPC_SERVICES_CHILDREN_H

#include "rpc/services/launch.h"
#include <stdatomic.h>
#include <sys/types.h>

// The state of the shell area.
struct children {
    pthread_mutex_t mutex; // guards the list
    struct child *first;
    atomic_uint running_systems;
};

void *create_children(lanec_server *server);
void destroy_children(void *state);

enum child_kind { CHILD_OF_SYSTEM, CHILD_OF_POPEN, CHILD_OF_SPAWN };

// Needs may_block. Returns the process, or a negative errno.
int64_t start_child(struct service_call *call, const struct launch *launch, enum child_kind kind);

// Returns its wait status, -EAGAIN while it runs, or another error.
int64_t reap_command(struct service_call *call, pid_t process);

// When the instance has ended. Its children go on.
void abandon_children(lanec_server *server, const struct instance *instance);

bool is_own_child(struct service_call *call, pid_t process);

int64_t serve_await_child(struct service_call *call);
int64_t serve_signal_child(struct service_call *call);
int64_t serve_priority(struct service_call *call);

#endif
