// Branches, and the instructions that end or pause a thread.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"

#include <inttypes.h>

PTX_HANDLER(jump) {
    if (ptx_travel(warp, op, op->edge.op, op->edge.rank))
        PTX_TAIL return PTX_RUN(op->edge.op, warp->lane_mode);
}

// Sends some lanes along an edge; the handler then returns, for the scheduler to choose.
static void part(struct ptx_warp *warp, uint32_t lanes, const struct ptx_edge *edge) {
    struct ptx_group group = warp->running;
    group.op = edge->op;
    group.rank = edge->rank;
    group.lanes = lanes;
    warp->running.lanes &= ~lanes;
    ptx_make_ready(warp, group);
}

PTX_HANDLER(branch_one_lane) {
    if (ptx_read(op, registers, 0) & 1) {
        if (ptx_travel(warp, op, op->edge.op, op->edge.rank))
            PTX_TAIL return PTX_RUN(op->edge.op, PTX_ONE_LANE);
    } else if (warp->frame_key + op[1].rank < warp->meeting_key) {
        PTX_TAIL return PTX_RUN(op + 1, PTX_ONE_LANE);
    } else {
        ptx_stop_before(warp, op + 1);
    }
}

PTX_HANDLER(branch_many_lanes) {
    const uint64_t *conditions = registers + op->cell[0];
    uint32_t taken = 0;
    for (unsigned lane = 0; lane < PTX_WARP_SIZE; lane++)
        taken |= (uint32_t)(conditions[lane] & 1) << lane;
    taken = (op->constant[0] & 1 ? ~taken : taken) & warp->running.lanes;
    if (taken == warp->running.lanes)
        PTX_TAIL return jump(op, registers, warp);
    if (!taken && warp->frame_key + op[1].rank < warp->meeting_key)
        PTX_TAIL return PTX_RUN(op + 1, PTX_MANY_LANES);
    if (taken)
        part(warp, taken, &op->edge);
    ptx_stop_before(warp, op + 1);
}

PTX_HANDLER(branch_by_table) {
    warp->running.op = op;
    for (;;) {
        unsigned first = ptx_first_lane(warp->running.lanes);
        uint32_t index = (uint32_t)ptx_read(op, registers + first - warp->only_lane, 0), lanes = 0;
        if (index >= op->table->count)
            sim_fault(&warp->core, first, SIM_FAULT_PROGRAM_COUNTER,
                      "jump to entry %" PRIu32 " of a table of %" PRIu32, index, op->table->count);
        PTX_FOR_EACH_LANE(lane, warp->running.lanes)
        lanes |= (uint32_t)((uint32_t)ptx_read(op, registers + lane - warp->only_lane, 0) == index)
                 << lane;
        const struct ptx_edge *edge = &op->table->edges[index];
        if (lanes != warp->running.lanes) {
            part(warp, lanes, edge);
            warp->meeting_key = 0;
        } else if (ptx_travel(warp, op, edge->op, edge->rank)) {
            PTX_TAIL return PTX_RUN(edge->op, warp->lane_mode);
        } else {
            return;
        }
    }
}

void ptx_end_threads(const struct ptx_op *op, PTX_UNUSED uint64_t *registers,
                     struct ptx_warp *warp) {
    ptx_count_until(warp, op + 1);
    warp->live_lanes &= ~warp->running.lanes;
    warp->running.lanes = 0;
}

static void trap(const struct ptx_op *op, PTX_UNUSED uint64_t *registers, struct ptx_warp *warp) {
    warp->running.op = op;
    sim_fault(&warp->core, ptx_first_lane(warp->running.lanes), SIM_FAULT_TRAP,
              "trap instruction reached");
}

PTX_HANDLER(nanosleep) {
    unsigned lane = ptx_first_lane(warp->running.lanes) - warp->only_lane;
    warp->core.sleep_ns = (uint32_t)ptx_read(op, registers + lane, 0);
    warp->slept = true;
    warp->sleeping_lanes |= warp->running.lanes;
    ptx_stop_before(warp, op + 1);
}

static PTX_CODE(jump_code, jump, jump);
static PTX_CODE(branch_code, branch_one_lane, branch_many_lanes);
static PTX_CODE(table_code, branch_by_table, branch_by_table);
static PTX_CODE(exit_code, ptx_end_threads, ptx_end_threads);
static PTX_CODE(trap_code, trap, trap);
static PTX_CODE(sleep_code, nanosleep, nanosleep);

void ptx_make_jump(struct ptx_op *op, uint32_t target) {
    op->code = jump_code;
    op->flow = PTX_JUMPS;
    op->edge.index = target;
}

void ptx_emit_branch(struct ptx_instruction *instruction, struct ptx_operand condition,
                     uint32_t label) {
    struct ptx_op *op = PTX_EMIT(instruction, branch_code, 0, condition);
    op->flow = PTX_BRANCHES;
    op->edge.index = label;
}

static void decode_branch(struct ptx_instruction *instruction) {
    ptx_take(instruction, "uni");
    uint32_t label = ptx_refer_to_label(instruction->parser);
    if (instruction->is_guarded)
        ptx_emit_branch(instruction, instruction->guard, label);
    else
        ptx_make_jump(ptx_emit(instruction->parser, jump_code), label);
}

static void decode_table_branch(struct ptx_instruction *instruction) {
    ptx_take_one_of(instruction, PTX_NAMES("idx"), PTX_REQUIRED);
    ptx_take(instruction, "uni");
    struct ptx_operand index = ptx_source(instruction, instruction->types[0]);
    ptx_next_operand(instruction);
    uint32_t label = ptx_refer_to_label(instruction->parser);
    struct ptx_op *op = PTX_EMIT(instruction, table_code, 0, index);
    op->flow = PTX_SWITCHES;
    op->edge.index = label;
}

static void decode_end(struct ptx_instruction *instruction) {
    ptx_emit(instruction->parser, *instruction->form->code)->flow = PTX_ENDS;
}

static void decode_sleep(struct ptx_instruction *instruction) {
    struct ptx_operand time = ptx_source(instruction, instruction->types[0]);
    PTX_EMIT(instruction, sleep_code, 0, time);
}

const struct ptx_form ptx_control_forms[] = {
    PTX_FORM("bra", PTX_NO_TYPE | PTX_TAKES_GUARD, decode_branch),
    PTX_FORM("brx", PTX_NO_TYPE, decode_table_branch),
    PTX_FORM("exit", PTX_NO_TYPE, decode_end, .code = &exit_code),
    PTX_FORM("trap", PTX_NO_TYPE, decode_end, .code = &trap_code),
    PTX_FORM("brkpt", PTX_NO_TYPE, decode_end, .code = &trap_code),
    PTX_FORM("nanosleep", PTX_INTEGERS, decode_sleep),
    {0},
};
