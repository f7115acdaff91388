// Waiting for another thread, for ever or until a time.
#ifndef LIBC_THREADS_WAIT_H
#define LIBC_THREADS_WAIT_H

#include "libc/internal/exit.h"
#include "libc/internal/lanes.h"
#include "libc/threads/word.h"
#include <errno.h>
#include <time.h>

struct deadline {
    clockid_t clock;
    const struct timespec *time;
    uint64_t next_look; // by the GPU's clock; a look at the host's takes a round trip
};

#define UNTIL(id, moment) (&(struct deadline){.clock = (id), .time = (moment)})

// ETIMEDOUT once it has passed, and EINVAL if it is no time.
int __lanec_deadline_error(struct deadline *deadline);

// One step of a wait. With no deadline the program links no clock.
__attribute__((always_inline)) static inline int wait_until(struct deadline *deadline,
                                                            uint32_t *delay) {
    int error = deadline ? __lanec_deadline_error(deadline) : 0;
    if (!error)
        *delay = __lanec_wait_for_thread(*delay);
    return error;
}

// One step of an endless wait for a lock. The holder is an identity, or 0 if it is not known.
static inline uint32_t wait_for_holder(uint64_t holder, uint32_t delay) {
    if (LANES_IN_LOCKSTEP && holder && holder != own_identity() && is_of_own_warp(holder))
        __lanec_fatal("deadlock: two lanes of one wave want the same lock, and AMD's lanes run in "
                      "lockstep; let one lane of each wave take it");
    return __lanec_wait_for_thread(delay);
}

static inline bool try_own(uint64_t *owner) {
    return word_claim(owner, 0, own_identity());
}

// Waits until the word is zero, and puts this thread's identity there. Returns an errno.
__attribute__((always_inline)) static inline int await_ownership(uint64_t *owner,
                                                                 struct deadline *deadline) {
    uint32_t delay = 0;
    int error = 0;
    while (!error && !try_own(owner))
        for (uint64_t holder; !error && (holder = word_read(owner));)
            if (deadline)
                error = wait_until(deadline, &delay);
            else
                delay = wait_for_holder(holder, delay);
    return error;
}

#endif
