#include "libc/internal/lock.h"

// No lane ever spins alone: in lockstep it would keep a holder in its own warp from running.
__attribute__((noinline)) lanec_lanes __lanec_lock_contend(lanec_lanes lanes, uint32_t *lock,
                                                           lanec_lanes contenders) {
    // Lanes that want the first one's lock could only lose to it.
    lanec_lanes losers = lanes_sharing(lanes, lock, lanec_first_lane(contenders));
    bool tries = has_own_lane((contenders & ~losers) | (contenders & -contenders));
    for (uint32_t delay = 0;; delay = lanec_back_off(delay)) {
        lanec_lanes winners =
            lanec_ballot(lanes, tries && !lanec_load32(lock, LANEC_DEVICE) && lock_try(lock));
        if (winners)
            return winners;
    }
}
