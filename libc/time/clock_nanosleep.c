#include "libc/time/clocks.h"
#include <time.h>

// The calendar may be set back meanwhile, so it is read again after each sleep.
static int sleep_until(clockid_t id, const struct timespec *end) {
    for (struct timespec now; clock_gettime(id, &now) == 0;) {
        int borrow = end->tv_nsec < now.tv_nsec;
        struct timespec left = {end->tv_sec - now.tv_sec - borrow,
                                end->tv_nsec - now.tv_nsec + borrow * NANOSECONDS_PER_SECOND};
        if (left.tv_sec < 0)
            return 0;
        if (nanosleep(&left, NULL) != 0)
            break;
    }
    return -1;
}

int clock_nanosleep(clockid_t id, int flags, const struct timespec *time,
                    struct timespec *remaining) {
    if (id < 0 || id > CLOCK_MONOTONIC_RAW || id == CLOCK_THREAD_CPUTIME_ID || time->tv_sec < 0 ||
        time->tv_nsec < 0 || time->tv_nsec >= NANOSECONDS_PER_SECOND)
        return EINVAL;
    int saved_errno = errno;
    int result = flags & TIMER_ABSTIME ? sleep_until(id, time) : nanosleep(time, remaining);
    int error = result ? errno : 0;
    errno = saved_errno;
    return error;
}
