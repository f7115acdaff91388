// A warp's registers and stacks, which grow as they are used, and its start and end.
#include "loader/sim/core/random.h"
#include "loader/sim/ptx/warp.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CACHE_LINE = 64, MOST_REGISTER_CELLS = 1 << 30 };

void ptx_grow_registers(struct ptx_warp *warp, uint64_t cells) {
    if (cells > MOST_REGISTER_CELLS)
        sim_fault(&warp->core, ptx_first_lane(warp->running.lanes), SIM_FAULT_STACK_OVERFLOW,
                  "stack overflow: the calls' registers take more than the simulator's 8 GiB");
    uint32_t before = warp->register_cells;
    warp->register_cells = (uint32_t)(cells + cells / 2);
    warp->registers = sim_resize(warp->registers, warp->register_cells, sizeof(uint64_t));
    sim_fill_garbage(warp->registers + before, (warp->register_cells - before) * sizeof(uint64_t),
                     before);
}

// A kernel's arguments lie on the stack here but not on hardware, so they do not count.
static uint32_t stack_allowance(const struct ptx_warp *warp) {
    return warp->launch->stack_limit + warp->launch->kernel->parameter_bytes;
}

void ptx_grow_stack(struct ptx_warp *warp, unsigned lane, uint64_t stack_pointer) {
    uint64_t needed = PTX_STACK_TOP - stack_pointer;
    if (needed > stack_allowance(warp))
        sim_fault(&warp->core, lane, SIM_FAULT_STACK_OVERFLOW,
                  "stack overflow: %" PRIu64 " bytes needed, but the stack has %" PRIu32,
                  needed - warp->launch->kernel->parameter_bytes, warp->launch->stack_limit);
    // An odd number of cache lines keeps the lanes' stacks out of the same cache sets.
    size_t capacity = ptx_align(needed + needed / 2, 2 * CACHE_LINE) + CACHE_LINE;
    size_t kept = warp->stack_capacity, lanes = warp->core.lane_count;
    uint8_t *stacks = sim_resize(NULL, lanes, capacity);
    for (size_t i = 0; i < lanes; i++) {
        sim_fill_garbage(stacks + i * capacity, capacity - kept, kept + i);
        if (kept)
            memcpy(stacks + (i + 1) * capacity - kept, warp->stacks + i * kept, kept);
    }
    free(warp->stacks);
    warp->stacks = stacks;
    warp->stack_capacity = (uint32_t)capacity;
    warp->stack_usable =
        capacity < stack_allowance(warp) ? (uint32_t)capacity : stack_allowance(warp);
    warp->stack_origin = (uintptr_t)stacks + capacity - PTX_STACK_TOP;
}

static void start_warp(struct sim_warp *core) {
    struct ptx_warp *warp = (struct ptx_warp *)core;
    warp->launch = core->block->launch->kernel;
    const struct ptx_function *kernel = warp->launch->kernel;
    warp->live_lanes = UINT32_MAX >> (PTX_WARP_SIZE - core->lane_count);
    warp->running =
        (struct ptx_group){.op = kernel->ops, .lanes = warp->live_lanes, .rank = kernel->ops->rank};
    ptx_grow_registers(warp, kernel->register_count * PTX_ROW);
    ptx_grow_stack(warp, 0, PTX_STACK_TOP);
    PTX_FOR_EACH_LANE(lane, warp->live_lanes) {
        uint64_t frame =
            ptx_open_frame(warp, lane, warp->registers + lane, kernel, PTX_STACK_TOP, NULL);
        memcpy(ptx_stack_bytes(warp, lane, frame), warp->launch->arguments,
               kernel->parameter_bytes);
    }
    ptx_make_ready(warp, warp->running);
    warp->running.lanes = 0;
}

static void finish_warp(struct sim_warp *core) {
    struct ptx_warp *warp = (struct ptx_warp *)core;
    free(warp->registers);
    free(warp->stacks);
}

static uint64_t hash_group(uint64_t hash, const struct ptx_warp *warp,
                           const struct ptx_group *group) {
    const struct ptx_function *function = ptx_function_of(warp->launch->kernel->module, group->op);
    uint32_t cells = group->frame + function->register_count * PTX_ROW;
    hash = sim_hash(hash, group, sizeof *group);
    PTX_FOR_EACH_LANE(lane, group->lanes) {
        for (uint32_t cell = lane; cell < cells; cell += PTX_ROW)
            hash = sim_mix(hash, warp->registers[cell]);
        uint64_t stack_pointer = ptx_fixed(ptx_registers(warp, group, lane), PTX_STACK_POINTER);
        hash = sim_hash(hash, ptx_stack_bytes(warp, lane, stack_pointer),
                        PTX_STACK_TOP - stack_pointer);
    }
    return hash;
}

static uint64_t fingerprint(const struct sim_warp *core) {
    const struct ptx_warp *warp = (const struct ptx_warp *)core;
    uint64_t hash = warp->served_lanes;
    for (unsigned i = 0; i < warp->ready.count; i++)
        hash = hash_group(hash, warp, &warp->ready.groups[i]);
    for (unsigned i = 0; i < warp->blocked.count; i++)
        hash = hash_group(hash, warp, &warp->blocked.groups[i]);
    return hash;
}

static uint64_t leading_lanes(const struct sim_warp *core) {
    const struct ptx_warp *warp = (const struct ptx_warp *)core;
    uint32_t leaders = 0;
    PTX_FOR_EACH_LANE(lane, warp->live_lanes)
    leaders |= 1U << ptx_first_lane(ptx_group_of(warp, lane)->lanes);
    return leaders;
}

const struct sim_instruction_set ptx_instruction_set = {
    .warp_size = sizeof(struct ptx_warp),
    .start = start_warp,
    .finish = finish_warp,
    .run = ptx_run_warp,
    .fingerprint = fingerprint,
    .print_backtrace = ptx_print_backtrace,
    .leading_lanes = leading_lanes,
};
