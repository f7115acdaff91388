#include "libc/threads/wait.h"
#include "libc/time/clocks.h"

__attribute__((noinline)) int __lanec_deadline_error(struct deadline *deadline) {
    if (lanec_nanoseconds() < deadline->next_look)
        return 0;
    struct timespec now, time = *deadline->time;
    if ((deadline->clock != CLOCK_REALTIME && deadline->clock != CLOCK_MONOTONIC) ||
        time.tv_nsec < 0 || time.tv_nsec >= NANOSECONDS_PER_SECOND ||
        clock_gettime(deadline->clock, &now))
        return EINVAL;
    if (time.tv_sec < now.tv_sec)
        return ETIMEDOUT;
    // Looks come at least every two seconds, in case the host's clock is set.
    int64_t left =
        (time.tv_sec > now.tv_sec + 1)
            ? NANOSECONDS_PER_SECOND
            : (time.tv_sec - now.tv_sec) * NANOSECONDS_PER_SECOND + time.tv_nsec - now.tv_nsec;
    if (left <= 0)
        return ETIMEDOUT;
    deadline->next_look = lanec_nanoseconds() + (uint64_t)left;
    return 0;
}
