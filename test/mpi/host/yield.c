// Preloaded, it has an MPI over UCX give up the core when it finds nothing to do. Four ranks that
// spin on two cores would take a time slice for every message.
#include <dlfcn.h>
#include <sched.h>

unsigned ucp_worker_progress(void *worker) {
    static _Thread_local unsigned (*original)(void *);
    if (!original)
        original = (unsigned (*)(void *))dlsym(RTLD_NEXT, "ucp_worker_progress");
    unsigned events = original(worker);
    if (!events)
        sched_yield();
    return events;
}
