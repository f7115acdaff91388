// getpriority and setpriority. A GPU has no priorities, so they are those of the host's threads
// that work for the program, and of its children. An instance has only children to itself.
#include "rpc/services/children.h"

#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

static int within_range(int niceness) {
    return niceness < -LEAST_NICE ? -LEAST_NICE : niceness < LEAST_NICE ? niceness : LEAST_NICE - 1;
}

// Linux keeps a niceness for each thread.
static int64_t set_for_all_threads(int niceness) {
    if (setpriority(PRIO_PROCESS, (id_t)getpid(), niceness) < 0)
        return -errno;
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return -errno;
    for (const struct dirent *thread; (thread = readdir(threads));)
        if (atoi(thread->d_name))
            setpriority(PRIO_PROCESS, (id_t)atoi(thread->d_name), niceness);
    return result_of(closedir(threads));
}

static int64_t set_for_instance(_Atomic int *extra, int hosts, int niceness) {
    if (niceness < hosts + *extra)
        return -EACCES;
    *extra = niceness - hosts;
    return 0;
}

int64_t serve_priority(struct service_call *call) {
    const struct priority_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32 ", %" PRIu32, arguments->which, arguments->who);
    id_t who = arguments->who;
    bool is_process = arguments->which == PRIO_PROCESS;
    bool is_self =
        is_process &&
        (!who || who == (call->instance ? instance_process_id(call->instance) : getpid()));
    _Atomic int *extra = &file_table_process_limits(files_of_caller(call))->extra_niceness;
    errno = 0;
    int before = getpriority((unsigned)arguments->which, is_self ? (id_t)getpid() : who);
    if (errno)
        return -errno;
    if (!arguments->sets)
        return LEAST_NICE - within_range(before + (is_self ? *extra : 0));
    int niceness = within_range(arguments->niceness);
    service_describe(call, ", %d", niceness);
    if (is_self)
        return call->instance ? set_for_instance(extra, before, niceness)
                              : set_for_all_threads(niceness);
    return is_process && is_own_child(call, (pid_t)who)
               ? result_of(setpriority(PRIO_PROCESS, who, niceness))
               : -EPERM;
}
