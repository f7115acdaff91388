// The memory model of device and shared memory under a seed.
//
// Memory itself always holds the last write. A table remembers, for recently written words, the
// value before. A warp may be given that older value unless it has seen the write, or a release
// that covered the write came before one of its own acquires. Losing a table entry only makes a
// write visible to all, so the table can be small.
#ifndef SIM_CORE_VISIBILITY_H
#define SIM_CORE_VISIBILITY_H

#include "loader/sim/core/piece.h"

typedef struct {
    struct SimWrite *writes;
    uint64_t time;
    uint64_t forgotten; // writes up to this time are visible to all
} SimHistory;

// Writes that the next release covers: those made, and those seen.
typedef struct {
    struct SimWriteReference *entries;
    uint64_t count;
} SimUnreleased;

typedef struct {
    SimUnreleased unreleased;
    uint64_t acquired_in_block, acquired_in_device;
} SimWarpView;

// What the block's warps have handed each other by releases.
typedef struct {
    SimUnreleased unreleased;
    uint64_t acquired_in_device, acquired_from_host;
} SimBlockView;

uint64_t sim_visible_load(SimWarp *warp, const SimPiece *piece, bool may_be_stale);
void sim_visible_store(SimWarp *warp, const SimPiece *piece, uint64_t value, SimStrength strength);
void sim_visible_release(SimWarp *warp, SimScope scope);
void sim_visible_acquire(SimWarp *warp, SimScope scope);
void sim_history_forget(SimDevice *device);

#endif
