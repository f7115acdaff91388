// Counts of what hardware would pay for.
#ifndef LOADER_SIM_CORE_COUNTERS_H
#define LOADER_SIM_CORE_COUNTERS_H

#include <stdatomic.h>
#include <stdint.h>

enum sim_counter {
    SIM_INSTRUCTIONS,
    SIM_ATOMICS,
    SIM_BUS_READS,
    SIM_BUS_WRITES,
    SIM_SYSTEM_FENCES,
    SIM_PEAK_DEVICE_BYTES,
    SIM_UNFINISHED_KERNELS,
    // These slow a run down, so instruction sets count them only under sim_config.counts_all.
    SIM_MEMORY_SECTORS,
    SIM_STACK_SECTORS,
    SIM_FP64_OPERATIONS,
    SIM_CRITICAL_PATH, // only under sim_config.keeps_step
    SIM_COUNTERS,
};

extern _Atomic uint64_t sim_counters[SIM_COUNTERS];

// Only the holder of the machine's lock counts, so this needs no atomic addition.
static inline void sim_count(enum sim_counter counter, uint64_t amount) {
    uint64_t old = atomic_load_explicit(&sim_counters[counter], memory_order_relaxed);
    atomic_store_explicit(&sim_counters[counter], old + amount, memory_order_relaxed);
}

// One access of a warp, in which each of up to 64 lanes touches up to 64 bytes.
struct sim_warp_access {
    uint64_t global_lanes, stack_lanes;
    uint64_t addresses[64]; // by lane
    unsigned size;
};

void sim_count_sectors(const struct sim_warp_access *access);

#endif
