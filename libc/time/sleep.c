// No signal comes from outside, so nothing cuts a sleep short.
#include "libc/time/clocks.h"
#include <time.h>
#include <unistd.h>

static int sleep_for(int64_t seconds, int64_t nanoseconds) {
    int64_t now = ask_clock(OPCODE_READ_CLOCK, STEADY_CLOCK);
    if (now < 0)
        return -1;
    struct sleep_arguments deadline = {INT64_MAX};
    if (seconds < (INT64_MAX - now - nanoseconds) / NANOSECONDS_PER_SECOND)
        deadline.steady_nanoseconds = now + seconds * NANOSECONDS_PER_SECOND + nanoseconds;
    return (int)result_or_errno(HOST_CALL(OPCODE_SLEEP_UNTIL, deadline, NULL));
}

int nanosleep(const struct timespec *length, struct timespec *remaining) {
    (void)remaining;
    if (length->tv_sec < 0 || length->tv_nsec < 0 || length->tv_nsec >= NANOSECONDS_PER_SECOND) {
        errno = EINVAL;
        return -1;
    }
    return sleep_for(length->tv_sec, length->tv_nsec);
}

unsigned sleep(unsigned seconds) {
    return sleep_for(seconds, 0) == 0 ? 0 : seconds;
}

int usleep(useconds_t microseconds) {
    return sleep_for(0, (int64_t)microseconds * 1000);
}
