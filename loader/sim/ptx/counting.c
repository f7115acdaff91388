// Operations that only count. They go before the instruction's own, and only if they are wanted.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"
#include "loader/sim/ptx/memory.h"

// The variant is the space, and the count the size of the access.
PTX_HANDLER(count_sectors) {
    struct sim_warp_access access;
    access.global_lanes = access.stack_lanes = 0, access.size = op->count;
    PTX_FOR_EACH_LANE(lane, warp->running.lanes) {
        uint64_t address = ptx_read(op, ptx_registers(warp, &warp->running, lane), 0);
        enum ptx_space space =
            op->variant == PTX_SPACE_GENERIC ? ptx_space_of(address) : (enum ptx_space)op->variant;
        access.addresses[lane] = address;
        access.global_lanes |= (uint64_t)(space == PTX_SPACE_GLOBAL) << lane;
        access.stack_lanes |= (uint64_t)(space == PTX_SPACE_LOCAL) << lane;
    }
    sim_count_sectors(&access);
    PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
}

PTX_HANDLER(count_fp64) {
    sim_count(SIM_FP64_OPERATIONS, 1);
    PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
}

PTX_HANDLER(keep_step) {
    if (sim_may_access(&warp->core, ptx_instructions_before(warp, op)))
        PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
    warp->lanes_that_gave_way = warp->running.lanes;
    ptx_stop_before(warp, op);
}

PTX_HANDLER(charge) {
    sim_charge(&warp->core, op->cost, 1, ptx_instructions_before(warp, op) + 1);
    PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
}

static PTX_CODE(charge_code, charge, charge);
static PTX_CODE(step_code, keep_step, keep_step);
static PTX_CODE(sectors_code, count_sectors, count_sectors);
static PTX_CODE(fp64_code, count_fp64, count_fp64);

void ptx_emit_charge(struct ptx_parser *parser) {
    if (sim_config.counts_functions)
        ptx_emit(parser, charge_code)->cost = sim_cost_of_function(parser->body.function->name);
}

void ptx_emit_step_keeping(struct ptx_instruction *instruction) {
    if (sim_config.keeps_step)
        ptx_emit(instruction->parser, step_code);
}

void ptx_emit_sector_count(struct ptx_instruction *instruction, enum ptx_space space,
                           struct ptx_operand address, unsigned elements) {
    // A card passes most arguments in registers.
    bool is_on_stack = space == PTX_SPACE_LOCAL && instruction->home != PTX_HOME_ARGUMENT;
    if (!sim_config.counts_all ||
        (space != PTX_SPACE_GENERIC && space != PTX_SPACE_GLOBAL && !is_on_stack))
        return;
    struct ptx_op *op = PTX_EMIT(instruction, sectors_code, 0, address);
    op->variant = (uint8_t)space;
    op->count = (uint8_t)(elements * ptx_type_bytes(op->type));
}

static bool is_double(struct ptx_type type) {
    return type.kind == PTX_FLOAT && type.bits == 64;
}

void ptx_emit_fp64_count(struct ptx_instruction *instruction) {
    if (sim_config.counts_all &&
        (is_double(instruction->types[0]) || is_double(instruction->types[1])))
        ptx_emit(instruction->parser, fp64_code);
}
