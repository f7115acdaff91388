#include "loader/sim/amdgpu/dispatch.h"

#include "loader/sim/amdgpu/registers.h"

// The descriptor has one bit for each of these, in this order. Both GPUs address scratch memory by
// themselves, so the two values that older ones need for that stay unset.
static void set_user_sgprs(struct wave *wave) {
    const struct dispatch *dispatch = wave->dispatch;
    const struct {
        u32 registers;
        const void *value;
    } inputs[] = {
        {4, NULL}, // the private segment's buffer
        {2, &dispatch->packet_address},
        {2, &dispatch->queue_address},
        {2, &dispatch->kernarg_address},
        {2, &dispatch->id},
        {2, NULL}, // the flat scratch base
        {1, &dispatch->scratch_size},
    };
    u32 next = 0;
    for (unsigned i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (!(dispatch->descriptor.user_sgprs >> i & 1))
            continue;
        if (inputs[i].value && next + inputs[i].registers <= dispatch->descriptor.user_sgpr_count)
            memcpy(wave->registers + 4 * next, inputs[i].value, 4 * inputs[i].registers);
        next += inputs[i].registers;
    }
}

static void set_group_ids(struct wave *wave) {
    const struct descriptor *descriptor = &wave->dispatch->descriptor;
    u32 next = descriptor->user_sgpr_count;
    for (unsigned dimension = 0; dimension < 3; dimension++)
        if (descriptor->group_id_sgprs >> dimension & 1)
            write_scalar(wave, 4 * next++, wave->warp.block->index[dimension]);
}

static u32 group_size(const struct wave *wave, unsigned dimension) {
    const struct sim_block *block = wave->warp.block;
    u32 full = block->launch->block_size[dimension];
    u32 left = wave->dispatch->grid_size[dimension] - block->index[dimension] * full;
    return left < full ? left : full;
}

// Packs each thread's index into v0, ten bits a dimension. Returns the lanes that have a thread.
static u64 set_thread_ids(struct wave *wave) {
    const struct operand v0 = {FIRST_VGPR, lane_row_size(&wave->program->budget), 0};
    u32 width = group_size(wave, 0), height = group_size(wave, 1), depth = group_size(wave, 2);
    u32 last_dimension = wave->dispatch->descriptor.last_thread_id_dimension;
    u64 lanes = 0;
    for (u32 lane = 0; lane < wave->lane_count; lane++) {
        u32 thread = wave->warp.index * wave->lane_count + lane;
        if (thread >= width * height * depth)
            break;
        u32 y = last_dimension >= 1 ? thread / width % height : 0;
        u32 z = last_dimension >= 2 ? thread / width / height : 0;
        write_u32(wave, &v0, lane, thread % width | y << 10 | z << 20);
        lanes |= 1ULL << lane;
    }
    return lanes;
}

void set_up_wave(struct wave *wave) {
    const struct descriptor *descriptor = &wave->dispatch->descriptor;
    set_user_sgprs(wave);
    set_group_ids(wave);
    u64 lanes = set_thread_ids(wave);
    write_mask(wave, REGISTER_EXEC, lanes);
    wave->stop = lanes ? SIM_STOP_YIELD : SIM_STOP_EXIT;
    wave->location = wave->next_location = wave->dispatch->entry;
    wave->mode = (u32)(descriptor->float_mode | descriptor->dx10_clamp << MODE_DX10_CLAMP_SHIFT |
                       descriptor->ieee_mode << MODE_IEEE_SHIFT);
}
