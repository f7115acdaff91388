// One run of a kernel: what a dispatch packet and a kernel descriptor come to.
#ifndef LOADER_SIM_AMDGPU_DISPATCH_H
#define LOADER_SIM_AMDGPU_DISPATCH_H

#include "loader/sim/amdgpu/program.h"
#include "loader/sim/core/warp.h"

struct dispatch {
    struct program *program;
    struct descriptor descriptor;
    u32 entry;        // a location
    u32 grid_size[3]; // in threads, so the last group of a dimension may be smaller
    u32 scratch_size; // for each lane
    u64 packet_address, queue_address, kernarg_address, id;
};

// Gives a new wave the registers that hardware would.
void set_up_wave(struct wave *wave);

#endif
