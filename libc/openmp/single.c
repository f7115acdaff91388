// Thread 0 runs every single construct: that takes no atomic, and it has a warp to itself.
#include "libc/openmp/state.h"

CALLS_THE_PROGRAM;

void __kmpc_barrier(const void *location, int32_t caller);

int32_t __kmpc_single(CALL_SITE) {
    return region_now.number == 0;
}

int32_t __kmpc_master(CALL_SITE) {
    return region_now.number == 0;
}

int32_t __kmpc_masked(CALL_SITE, int32_t number) {
    return region_now.number == (uint32_t)number;
}

void __kmpc_end_single(CALL_SITE) {}

void __kmpc_end_master(CALL_SITE) {}

void __kmpc_end_masked(CALL_SITE) {}

// Storing the list here makes the link step put it, and the variables in it, where others see them.
void __kmpc_copyprivate(const void *location, int32_t caller, size_t size UNUSED, void *list,
                        void (*copy)(void *to, void *from), int32_t is_source) {
    static void *source;
    if (!region_now.others)
        return;
    if (is_source)
        source = list;
    __kmpc_barrier(location, caller);
    if (!is_source)
        copy(list, source);
    __kmpc_barrier(location, caller);
}
