// A wave: lanes that run in lockstep under one program counter.
#ifndef LOADER_SIM_AMDGPU_WAVE_H
#define LOADER_SIM_AMDGPU_WAVE_H

#include "loader/sim/amdgpu/dispatch.h"
#include "loader/sim/core/access.h"

// Where flat addresses reach a block's LDS and a lane's scratch memory. Each is 4 GiB wide.
#define LDS_APERTURE (SIM_WINDOWS + (UINT64_C(1) << 32))
#define SCRATCH_APERTURE SIM_WINDOWS

// The MODE register. Translation depends on it, so whatever changes it ends a trace.
enum {
    MODE_ROUNDING_SHIFT = 0,
    MODE_SUBNORMALS_SHIFT = 4,
    MODE_DX10_CLAMP_SHIFT = 8,
    MODE_IEEE_SHIFT = 9,
    // Hardware keeps these two in M0: which operands s_set_gpr_idx_on has made relative.
    MODE_INDEXED_SOURCE = 1 << 25,
    MODE_INDEXED_RESULT = 1 << 26,
    MODE_GPR_INDEX = 1 << 27,
};
enum { KEEPS_SUBNORMAL_INPUTS = 1, KEEPS_SUBNORMAL_RESULTS = 2 };

// The part of a lane's scratch memory that it has reached so far.
struct scratch {
    unsigned char *bytes;
    u64 size;
};

struct wave {
    struct sim_warp warp;
    const struct dispatch *dispatch;
    struct program *program;
    u32 lane_count;
    u32 mode;
    u32 next_location;
    u32 location;       // for reports; whoever may fault brings it up to date
    enum sim_stop stop; // SIM_STOP_YIELD while the wave can go on
    bool has_stores_in_flight;
    u32 last_ordering; // the location of the latest load or release that an invalidation may end
    // Return locations, kept only for backtraces.
    u32 *calls;
    u32 call_count, call_capacity;
    u32 last_caller; // a lane that took part in the latest call
    struct scratch scratch[64];
    u64 least_scratch_size; // no lane's is smaller
    _Alignas(8) unsigned char registers[];
};

// The instruction set for waves of this register budget.
struct sim_instruction_set wave_instruction_set(const struct register_budget *budget);

unsigned first_active_lane(const struct wave *wave);

// Faults the whole wave at a step, in the name of its first active lane.
#define wave_fault(wave, step, ...)                                                                \
    ((wave)->location = (step)->location,                                                          \
     sim_fault(&(wave)->warp, first_active_lane(wave), __VA_ARGS__))

// Makes scratch memory reach up to `end`, or reports a stack overflow.
void grow_scratch(struct wave *wave, unsigned lane, u64 end);

#endif
