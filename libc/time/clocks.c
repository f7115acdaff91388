#include "libc/time/clocks.h"
#include <stdbool.h>
#include <sys/time.h>
#include <time.h>

static bool ask_timespec(uint16_t opcode, clockid_t id, struct timespec *answer) {
    static const unsigned char clocks[] = {
        [CLOCK_REALTIME] = CALENDAR_CLOCK,          [CLOCK_MONOTONIC] = STEADY_CLOCK,
        [CLOCK_PROCESS_CPUTIME_ID] = PROGRAM_CLOCK, [CLOCK_THREAD_CPUTIME_ID] = PROGRAM_CLOCK,
        [CLOCK_MONOTONIC_RAW] = STEADY_CLOCK,
    };
    if ((unsigned)id >= sizeof clocks) {
        errno = EINVAL;
        return false;
    }
    int64_t nanoseconds = ask_clock(opcode, clocks[id]);
    if (nanoseconds >= 0 && answer)
        *answer = (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND,
                                    nanoseconds % NANOSECONDS_PER_SECOND};
    return nanoseconds >= 0;
}

int clock_gettime(clockid_t id, struct timespec *now) {
    return ask_timespec(OPCODE_READ_CLOCK, id, now) ? 0 : -1;
}

int clock_getres(clockid_t id, struct timespec *resolution) {
    return ask_timespec(OPCODE_CLOCK_RESOLUTION, id, resolution) ? 0 : -1;
}

int timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && ask_timespec(OPCODE_READ_CLOCK, CLOCK_REALTIME, now) ? base : 0;
}

int timespec_getres(struct timespec *resolution, int base) {
    return base == TIME_UTC && ask_timespec(OPCODE_CLOCK_RESOLUTION, CLOCK_REALTIME, resolution)
               ? base
               : 0;
}

time_t time(time_t *copy) {
    struct timespec now = {.tv_sec = -1};
    timespec_get(&now, TIME_UTC);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    struct timespec precise;
    if (!timespec_get(&precise, TIME_UTC))
        return -1;
    if (now)
        *now = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    if (zone) // obsolete, and zero on Linux too
        *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

clock_t clock(void) {
    int64_t nanoseconds = ask_clock(OPCODE_READ_CLOCK, PROGRAM_CLOCK);
    return nanoseconds < 0 ? -1 : nanoseconds / (NANOSECONDS_PER_SECOND / CLOCKS_PER_SEC);
}
