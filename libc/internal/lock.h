// A lock that any lanes may ask for at once, also in lockstep. It is a uint32_t in device memory,
// and zero when free. It is not recursive; nest locks in one fixed order.
#ifndef LIBC_INTERNAL_LOCK_H
#define LIBC_INTERNAL_LOCK_H

#include "libc/internal/turn.h"
#include <lanec/gpu.h>

// True while main runs on a grid of one thread, which needs no locks.
extern bool __lanec_single_threaded;

struct lock_turns {
    uint32_t *lock;
    lanec_lanes lanes;
    lanec_lanes waiting;
    bool has_turn;
};

void __lanec_lock_take_turn(struct lock_turns *turns);
void __lanec_lock_end_turn(struct lock_turns *turns);

static inline struct lock_turns lock_turns_begin(uint32_t *lock) {
    lanec_lanes lanes = lanec_active_lanes();
    return (struct lock_turns){.lock = lock, .lanes = lanes, .waiting = lanes};
}

static inline bool lock_turns_next(struct lock_turns *turns) {
    if (__lanec_single_threaded)
        return turns->has_turn = !turns->has_turn;
    if (turns->waiting != turns->lanes)
        __lanec_lock_end_turn(turns);
    if (!turns->waiting)
        return false;
    __lanec_lock_take_turn(turns);
    return true;
}

// Runs the statement once, holding the lock. Lanes with different locks run it together, and lanes
// with the same lock in turn. A jump out of it does not compile.
#define WITH_LOCK(lock)                                                                            \
    for (struct lock_turns turns_ = lock_turns_begin(lock); lock_turns_next(&turns_);)             \
    IN_TURN(turns_.has_turn)

#endif
