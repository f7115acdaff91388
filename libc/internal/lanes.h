// Questions about a set of lanes.
#ifndef LIBC_INTERNAL_LANES_H
#define LIBC_INTERNAL_LANES_H

#include <lanec/gpu.h>

#ifdef __AMDGPU__
enum { LANES_IN_LOCKSTEP = true };
#else
enum { LANES_IN_LOCKSTEP = false };
#endif

static inline bool is_several(lanec_lanes lanes) {
    return lanec_count_lanes(lanes) > 1;
}

static inline bool has_own_lane(lanec_lanes lanes) {
    return lanes >> lanec_lane_index() & 1;
}

// Those of the lanes whose address is the same as that of the lane `first`.
static inline lanec_lanes lanes_sharing(lanec_lanes lanes, const void *address, uint32_t first) {
    uint64_t own = (uintptr_t)address;
    return lanec_ballot(lanes, lanec_shuffle64(lanes, own, first) == own);
}

#endif
