// The memory model of device and shared memory under a seed.
//
// Memory itself always holds the last write. A table remembers, for recently written words, the
// value before. A warp may be given that older value unless it has seen the write, or a release
// that covered the write came before one of its own acquires. Losing a table entry only makes a
// write visible to all, so the table can be small.
#ifndef LOADER_SIM_CORE_VISIBILITY_H
#define LOADER_SIM_CORE_VISIBILITY_H

#include "loader/sim/core/piece.h"

struct sim_history {
    struct sim_write *writes;
    uint64_t time;
    uint64_t forgotten; // writes up to this time are visible to all
    uint64_t released_to_copies;
};

// Writes that the next release covers: those made, and those seen.
struct sim_unreleased {
    struct sim_write_reference *entries;
    uint64_t count;
};

struct sim_warp_view {
    struct sim_unreleased unreleased;
    uint64_t acquired_in_block, acquired_in_device;
};

// What the block's warps have handed each other by releases.
struct sim_block_view {
    struct sim_unreleased unreleased;
    uint64_t acquired_in_device, acquired_from_host;
};

uint64_t sim_visible_load(struct sim_warp *warp, const struct sim_piece *piece, bool may_be_stale);
void sim_visible_store(struct sim_warp *warp, const struct sim_piece *piece, uint64_t value,
                       enum sim_strength strength);
void sim_visible_release(struct sim_warp *warp, enum sim_scope scope);
void sim_visible_acquire(struct sim_warp *warp, enum sim_scope scope, uint64_t until);
void sim_history_forget(struct sim_device *device);

// A time by which the piece was last written.
uint64_t sim_last_write_time(const struct sim_warp *warp, const struct sim_piece *piece);

// Changes the bytes that the copy engine carries, for the writes that it has not been shown. A copy
// from the address gets what was there before them. A copy to it, which names the bytes that it
// will overwrite, leaves them standing.
void sim_hide_from_copy(struct sim_device *device, uint64_t address, uint8_t *copied, uint64_t size,
                        const uint8_t *overwritten);

#endif
