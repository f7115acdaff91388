// <lanec/gpu.h> on a CPU: each thread is a grid of its own, with a warp of one lane.
#ifndef LANEC_GPU_HOST_H
#define LANEC_GPU_HOST_H

#define LANEC_INLINE static __inline__ __attribute__((__unused__))
#define LANEC_KERNEL
#define LANEC_SHARED __thread
#define LANEC_EXPORTED

#define LANEC_DEFINE_AXES_(name, value)                                                            \
    LANEC_INLINE uint32_t name(enum lanec_axis axis) {                                             \
        (void)axis;                                                                                \
        return value;                                                                              \
    }

LANEC_DEFINE_AXES_(lanec_thread_id, 0)
LANEC_DEFINE_AXES_(lanec_block_dim, 1)
LANEC_DEFINE_AXES_(lanec_block_id, 0)
LANEC_DEFINE_AXES_(lanec_grid_dim, 1)

LANEC_INLINE uint32_t lanec_lane_count(void) {
    return 1;
}

LANEC_INLINE uint32_t lanec_lane_index(void) {
    return 0;
}

LANEC_INLINE uint32_t lanec_unit_index(void) {
    return 0;
}

LANEC_INLINE lanec_lanes lanec_active_lanes(void) {
    return 1;
}

LANEC_INLINE uint32_t lanec_count_lanes(lanec_lanes lanes) {
    return (uint32_t)lanes & 1;
}

LANEC_INLINE uint32_t lanec_first_lane(lanec_lanes lanes) {
    return (uint32_t)__builtin_ctzll(lanes);
}

LANEC_INLINE lanec_lanes lanec_ballot(lanec_lanes lanes, bool condition) {
    return lanes & condition;
}

LANEC_INLINE uint32_t lanec_shuffle(lanec_lanes lanes, uint32_t value, uint32_t lane) {
    (void)lanes;
    (void)lane;
    return value;
}

LANEC_INLINE void lanec_sync_lanes(lanec_lanes lanes) {
    (void)lanes;
}

LANEC_INLINE void lanec_sync_block(void) {}

// ThreadSanitizer cannot see fences, so here the atomics carry the order instead.
LANEC_INLINE void lanec_release_fence(enum lanec_scope scope) {
    (void)scope;
}

LANEC_INLINE void lanec_acquire_fence(enum lanec_scope scope) {
    (void)scope;
}

#define LANEC_LOAD_ORDER_ __ATOMIC_ACQUIRE
#define LANEC_STORE_ORDER_ __ATOMIC_RELEASE
#define LANEC_UPDATE_ORDER_ __ATOMIC_ACQ_REL
#define LANEC_ATOMIC_(operation, scope, ...) __atomic_##operation(__VA_ARGS__)
#include <lanec/gpu/builtin_atomics.h>

#define LANEC_DEFINE_MAX_(bits)                                                                    \
    LANEC_INLINE uint##bits##_t lanec_fetch_max##bits(uint##bits##_t *address,                     \
                                                      uint##bits##_t value) {                      \
        uint##bits##_t old = 0, found;                                                             \
        while ((found = lanec_compare_swap##bits(address, old, value)) != old && found < value)    \
            old = found;                                                                           \
        return found;                                                                              \
    }

LANEC_DEFINE_MAX_(32)
LANEC_DEFINE_MAX_(64)

// Under a name of its own, so that it needs no header and clashes with none.
extern int lanec_yield_(void) __asm__("sched_yield");

LANEC_INLINE void lanec_pause(uint32_t nanoseconds) {
    if (nanoseconds >= 10000)
        lanec_yield_();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

// A host thread has no kernel to leave, so it stands still.
LANEC_INLINE __attribute__((__noreturn__)) void lanec_leave_kernel_(void) {
    for (;;)
        lanec_yield_();
}

#endif
