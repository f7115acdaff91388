#include "loader/sim/core/counters.h"

#include "loader/sim/core/function_costs.h"

#include <stddef.h>

enum { SECTOR_BYTES = 32, STACK_WORD = 4, MOST_LANES = 64, MOST_PIECES_OF_A_LANE = 17 };

_Atomic uint64_t sim_counters[SIM_COUNTERS];

static unsigned count_pieces(const struct sim_warp_access *access, uint64_t lanes,
                             unsigned piece_bytes) {
    uint64_t pieces[MOST_LANES * MOST_PIECES_OF_A_LANE];
    unsigned count = 0;
    for (; lanes; lanes &= lanes - 1) {
        uint64_t address = access->addresses[__builtin_ctzll(lanes)];
        uint64_t last = (address + access->size - 1) / piece_bytes;
        for (uint64_t piece = address / piece_bytes; piece <= last; piece++) {
            unsigned unmatched = count;
            while (unmatched && pieces[unmatched - 1] != piece)
                unmatched--;
            if (!unmatched)
                pieces[count++] = piece;
        }
    }
    return count;
}

// Hardware interleaves the lanes' stacks, so a sector has one word of each of eight lanes.
void sim_count_sectors(const struct sim_warp_access *access) {
    sim_count(SIM_MEMORY_SECTORS, count_pieces(access, access->global_lanes, SECTOR_BYTES));
    for (uint64_t eight = 0xff; eight && access->stack_lanes >= (eight & -eight); eight <<= 8)
        sim_count(SIM_STACK_SECTORS, count_pieces(access, access->stack_lanes & eight, STACK_WORD));
}

// Gives a counter's value and returns its name, or NULL past the last that is being counted.
SIM_EXPORT const char *lanec_sim_counter(unsigned index, uint64_t *value) {
    static const char *const names[SIM_COUNTERS] = {
        [SIM_INSTRUCTIONS] = "warp_instructions",
        [SIM_ATOMICS] = "atomics",
        [SIM_BUS_READS] = "bus_reads",
        [SIM_BUS_WRITES] = "bus_writes",
        [SIM_SYSTEM_FENCES] = "system_fences",
        [SIM_PEAK_DEVICE_BYTES] = "peak_device_bytes",
        [SIM_UNFINISHED_KERNELS] = "unfinished_kernels",
        [SIM_MEMORY_SECTORS] = "memory_sectors",
        [SIM_STACK_SECTORS] = "stack_sectors",
        [SIM_FP64_OPERATIONS] = "fp64_operations",
        [SIM_CRITICAL_PATH] = "critical_path",
    };
    if (index >= (sim_config.keeps_step   ? SIM_COUNTERS
                  : sim_config.counts_all ? SIM_CRITICAL_PATH
                                          : SIM_MEMORY_SECTORS))
        return NULL;
    *value = sim_counters[index];
    return names[index];
}

// Those that count events start again from zero.
SIM_EXPORT void lanec_sim_restart_counters(void) {
    for (unsigned i = 0; i < SIM_COUNTERS; i++)
        if (i != SIM_PEAK_DEVICE_BYTES && i != SIM_UNFINISHED_KERNELS)
            sim_counters[i] = 0;
    sim_restart_function_costs();
}
