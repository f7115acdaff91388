#ifndef LIBC_TIME_CLOCKS_H
#define LIBC_TIME_CLOCKS_H

#include "libc/internal/host_call.h"
#include "rpc/wire/clock.h"
#include <sys/select.h>

// Each gives nanoseconds, or -1 with errno set. The first seldom takes a round trip.
int64_t __lanec_read_clock(enum host_clock clock);

static inline int64_t ask_clock(enum host_clock clock) {
    struct clock_arguments arguments = {clock};
    return result_or_errno(HOST_CALL(OPCODE_READ_CLOCK, arguments, NULL));
}

// When that time will have passed, by the steady clock; or -1 with errno set.
struct timespec;
int64_t __lanec_deadline_after(const struct timespec *length);

static inline struct timeval timeval_of(uint64_t microseconds) {
    const uint64_t per_second = 1000000;
    return (struct timeval){(time_t)(microseconds / per_second),
                            (suseconds_t)(microseconds % per_second)};
}

// The longest step of any GPU's timer.
enum { NANOSECONDS_PER_TICK = 1024 };

#endif
