#include "libc/workers/workers.h"
#include <errno.h>
#include <sched.h>

enum { YIELD_NANOSECONDS = 200 };

// A thread has its warp for good, so this only pauses. Programs call it while they wait.
int sched_yield(void) {
    __lanec_wait_for_thread(YIELD_NANOSECONDS);
    __lanec_leave_if_ended();
    return 0;
}

int sched_get_priority_min(int policy) {
    if (policy == SCHED_OTHER)
        return 0;
    errno = EINVAL;
    return -1;
}

int sched_get_priority_max(int policy) {
    return sched_get_priority_min(policy);
}
