// Block barriers. A warp arrives when all its lanes have.
#include "loader/sim/ptx/collective.h"
#include "loader/sim/ptx/execute.h"

#include <inttypes.h>

enum { RESULT, NUMBER, THREADS, VOTE };
enum { SYNC, ARRIVE, REDUCE };
enum { COUNT, ALL, ANY };

static void reach_barrier(const struct ptx_op *op, PTX_UNUSED uint64_t *registers,
                          struct ptx_warp *warp) {
    ptx_block_running_group(warp, op);
}

static PTX_CODE(barrier_code, reach_barrier, reach_barrier);

static uint32_t read_uniform(const struct ptx_warp *warp, const struct ptx_group *group,
                             unsigned operand) {
    return (uint32_t)ptx_read(group->op, ptx_registers(warp, group, ptx_first_lane(group->lanes)),
                              operand);
}

bool ptx_all_at_barrier(const struct ptx_warp *warp) {
    const struct ptx_group *groups = warp->blocked.groups;
    for (unsigned i = 0; i < warp->blocked.count; i++)
        if (groups[i].op->code.for_lanes[PTX_ONE_LANE] != reach_barrier ||
            read_uniform(warp, &groups[i], NUMBER) != read_uniform(warp, groups, NUMBER))
            return false;
    return true;
}

bool ptx_arrive_at_barrier(struct ptx_warp *warp) {
    const struct ptx_group *first = warp->blocked.groups;
    uint32_t number = read_uniform(warp, first, NUMBER),
             threads = read_uniform(warp, first, THREADS);
    if (number >= SIM_BARRIERS || threads % PTX_WARP_SIZE)
        sim_fault(&warp->core, ptx_first_lane(first->lanes), SIM_FAULT_INSTRUCTION,
                  "there is no barrier %" PRIu32 " for %" PRIu32 " threads", number, threads);
    struct sim_arrival arrival = {.barrier = number,
                                  .warps = threads / PTX_WARP_SIZE,
                                  .waits = first->op->variant != ARRIVE,
                                  .voters = (uint32_t)__builtin_popcount(warp->live_lanes)};
    for (const struct ptx_group *group = first; group < first + warp->blocked.count; group++)
        PTX_FOR_EACH_LANE(lane, group->lanes)
    arrival.votes += ptx_read(group->op, ptx_registers(warp, group, lane), VOTE) & 1;
    sim_barrier_arrive(&warp->core, arrival);
    warp->at_barrier = arrival.waits;
    if (!arrival.waits)
        ptx_unblock(warp, warp->live_lanes);
    return arrival.waits;
}

void ptx_leave_barrier(struct ptx_warp *warp) {
    uint32_t votes = warp->core.barrier_votes;
    const uint32_t results[] = {
        [COUNT] = votes, [ALL] = votes == warp->core.barrier_voters, [ANY] = votes != 0};
    for (unsigned i = 0; i < warp->blocked.count; i++) {
        const struct ptx_group *group = &warp->blocked.groups[i];
        PTX_FOR_EACH_LANE(lane, group->lanes)
        ptx_registers(warp, group, lane)[group->op->cell[RESULT]] = results[group->op->mode];
    }
    warp->at_barrier = false;
    ptx_unblock(warp, warp->live_lanes);
}

void ptx_decode_block_barrier(struct ptx_instruction *instruction) {
    ptx_take(instruction, "cta");
    ptx_take(instruction, "aligned");
    unsigned kind = ptx_take_one_of(instruction, PTX_NAMES("sync", "arrive", "red"), PTX_REQUIRED);
    unsigned mode = kind == REDUCE
                        ? ptx_take_one_of(instruction, PTX_NAMES("popc", "and", "or"), PTX_REQUIRED)
                        : COUNT;
    struct ptx_operand operands[VOTE + 1] = {{PTX_SINK, 0}};
    if (kind == REDUCE)
        operands[RESULT] = ptx_destination(instruction);
    unsigned next = NUMBER;
    do
        operands[next++] = ptx_source(instruction, instruction->types[0]);
    while (next <= VOTE && instruction->parser->lexer.token.kind == ',');
    if (kind == REDUCE && next == VOTE) { // the count of threads was left out
        operands[VOTE] = operands[THREADS];
        operands[THREADS] = (struct ptx_operand){PTX_ZERO, 0};
    }
    struct ptx_op *op = ptx_emit_with(instruction, barrier_code, 1, operands, VOTE + 1);
    op->variant = (uint8_t)kind;
    op->mode = (uint8_t)mode;
}
