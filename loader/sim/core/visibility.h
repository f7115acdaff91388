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
    uint64_t released_to_copies;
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
void sim_visible_acquire(SimWarp *warp, SimScope scope, uint64_t until);
void sim_history_forget(SimDevice *device);

// A time by which the piece was last written.
uint64_t sim_last_write_time(const SimWarp *warp, const SimPiece *piece);

// These change the bytes of a copy from, or to, this address, for the writes that the copy engine
// has not been shown: the first to what was there before them, the second to what is there now.
void sim_undo_unreleased(SimDevice *device, uint64_t address, uint8_t *copied, uint64_t size);
void sim_keep_unreleased(SimDevice *device, uint64_t address, uint8_t *copied,
                         const uint8_t *present, uint64_t size);

#endif
