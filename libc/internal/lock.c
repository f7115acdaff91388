#include "libc/internal/lock.h"

bool __lanec_single_threaded;

// Returns once some of the waiting lanes hold their locks. No lane ever spins alone: in lockstep it
// would keep a holder in its own warp from running.
__attribute__((noinline)) void __lanec_lock_take_turn(struct lock_turns *turns) {
    lanec_lanes lanes = turns->lanes, winners;
    uint32_t lane = lanec_lane_index(), first = lanec_first_lane(turns->waiting);
    uint64_t first_lock = lanec_shuffle64(lanes, (uintptr_t)turns->lock, first);
    // Lanes that want the first lane's lock could only lose to it.
    bool tries =
        (turns->waiting >> lane & 1) && (lane == first || first_lock != (uintptr_t)turns->lock);
    for (uint32_t delay = 0;; delay = lanec_back_off(delay)) {
        turns->has_turn =
            tries && !lanec_load32(turns->lock, LANEC_DEVICE) && !lanec_exchange32(turns->lock, 1);
        winners = lanec_ballot(lanes, turns->has_turn);
        if (winners)
            break;
    }
    // Pairs with the fence that ends a turn: we see what the last holder wrote.
    lanec_acquire_fence(LANEC_DEVICE);
    turns->waiting &= ~winners;
}

__attribute__((noinline)) void __lanec_lock_end_turn(struct lock_turns *turns) {
    if (turns->has_turn) {
        // Pairs with the fence that starts a turn: the next holder sees what we wrote.
        lanec_release_fence(LANEC_DEVICE);
        lanec_store32(turns->lock, 0, LANEC_DEVICE);
    }
    lanec_sync_lanes(turns->lanes);
}
