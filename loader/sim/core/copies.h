// The memory model of copies beside a running kernel, under a seed.
//
// The copy engine is outside every scope but the system's. It does not see a write that no system
// release has covered, and such a write lands after the engine's own. What it writes is hidden from
// a warp's plain loads until the warp has acquired at system scope, itself or through another warp.
#ifndef LOADER_SIM_CORE_COPIES_H
#define LOADER_SIM_CORE_COPIES_H

#include "loader/sim/core/piece.h"

// Losing a copy's record only makes the copy visible to all.
enum { SIM_REMEMBERED_COPIES = 16 };

struct sim_landed_copy {
    uint64_t address, size;
    uint64_t time; // on the bus's clock
    uint8_t *bytes_before;
};

struct sim_copies {
    struct sim_landed_copy landed[SIM_REMEMBERED_COPIES]; // oldest first
    unsigned count;
    struct sim_moment latest; // when the host last wrote device memory in any way
};

// Returns the value that a load gets in the place of this one.
uint64_t sim_hide_copies(struct sim_warp *warp, const struct sim_piece *piece, uint64_t value,
                         enum sim_strength strength);

// From now on no copy is hidden in the piece, or in any memory of the device.
void sim_reveal_copies(struct sim_device *device, const struct sim_piece *piece);
void sim_copies_forget(struct sim_device *device);

#endif
