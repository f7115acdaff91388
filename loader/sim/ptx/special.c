// Special registers. The variant picks one, and the mode its dimension.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"

typedef uint64_t special_reader(struct ptx_warp *warp, unsigned lane, unsigned dimension);

static uint64_t thread_index(struct ptx_warp *warp, unsigned lane, unsigned dimension) {
    uint32_t index[3];
    sim_thread_index(&warp->core, lane, index);
    return index[dimension];
}

#define READER(name, expression)                                                                   \
    static uint64_t name(PTX_UNUSED struct ptx_warp *warp, PTX_UNUSED unsigned lane,               \
                         PTX_UNUSED unsigned dimension) {                                          \
        return expression;                                                                         \
    }

READER(block_size, warp->core.block->launch->block_size[dimension])
READER(block_index, warp->core.block->index[dimension])
READER(grid_size, warp->core.block->launch->grid_size[dimension])
READER(lane_index, lane)
READER(warp_index, warp->core.index)
READER(warps_per_processor, 64)
READER(processor, warp->core.block->processor)
READER(processors, warp->launch->processors)
READER(own_lane, 1U << lane)
READER(lanes_below, (1U << lane) - 1)
READER(lanes_up_to, (2U << lane) - 1)
READER(lanes_above, ~((2U << lane) - 1))
READER(lanes_from, ~((1U << lane) - 1))
// The simulated clock runs at 1 GHz.
READER(time_now, sim_read_clock(&warp->core))
READER(time_high, sim_read_clock(&warp->core) >> 32)
READER(dynamic_shared_size, warp->launch->dynamic_shared_bytes)
READER(total_shared_size, warp->core.block->shared_bytes)
READER(dynamic_shared_address, warp->launch->kernel->module->shared_bytes)

static const struct {
    const char *name; // one that ends in a dot is followed by x, y or z
    special_reader *read;
} special_registers[] = {
    {"", dynamic_shared_address},
    {"%tid.", thread_index},
    {"%ntid.", block_size},
    {"%ctaid.", block_index},
    {"%nctaid.", grid_size},
    {"%laneid", lane_index},
    {"%warpid", warp_index},
    {"%nwarpid", warps_per_processor},
    {"%smid", processor},
    {"%nsmid", processors},
    {"%lanemask_eq", own_lane},
    {"%lanemask_lt", lanes_below},
    {"%lanemask_le", lanes_up_to},
    {"%lanemask_gt", lanes_above},
    {"%lanemask_ge", lanes_from},
    {"%clock", time_now},
    {"%clock_hi", time_high},
    {"%clock64", time_now},
    {"%globaltimer", time_now},
    {"%globaltimer_lo", time_now},
    {"%globaltimer_hi", time_high},
    {"%dynamic_smem_size", dynamic_shared_size},
    {"%total_smem_size", total_shared_size},
};

static void read_special(const struct ptx_op *op, uint64_t *registers, struct ptx_warp *warp,
                         unsigned lane) {
    registers[op->cell[0]] = special_registers[op->variant].read(warp, lane, op->mode);
}

PTX_EACH_LANE(static, read_code, read_special);

static struct ptx_operand emit_read(struct ptx_instruction *instruction, size_t index,
                                    unsigned dimension) {
    struct ptx_operand value = ptx_temporary(instruction);
    struct ptx_op *op = PTX_EMIT(instruction, read_code, 1, value);
    op->variant = (uint8_t)index;
    op->mode = (uint8_t)dimension;
    return value;
}

bool ptx_read_special(struct ptx_instruction *instruction, struct ptx_text name,
                      struct ptx_operand *value) {
    unsigned dimension = (unsigned)(name.start[name.length - 1] - 'x');
    bool has_dimension = name.length > 2 && name.start[name.length - 2] == '.' && dimension < 3;
    if (name.start[name.length - 1] == '.')
        return false;
    name.length -= has_dimension;
    for (size_t i = 0; i < sizeof special_registers / sizeof *special_registers; i++) {
        if (ptx_text_is(name, special_registers[i].name)) {
            *value = emit_read(instruction, i, has_dimension ? dimension : 0);
            return true;
        }
    }
    return false;
}

struct ptx_operand ptx_read_dynamic_shared_address(struct ptx_instruction *instruction) {
    return emit_read(instruction, 0, 0);
}
