// Operations that lanes of a warp do together. Each lane names its partners in a mask, and waits
// until those that have not exited stand at an operation of the same kind with the same mask.
#include "loader/sim/ptx/collective.h"

#include "loader/sim/core/random.h"
#include "loader/sim/ptx/execute.h"

#include <inttypes.h>

enum { RESULT, SECOND_RESULT, VALUE, SELECTOR, BOUNDS, MEMBERS };

enum kind { SYNC, SHUFFLE, VOTE, MATCH, REDUCE, ELECT };

// Lanes that meet may stand at different instructions, in different frames.
struct meeting {
    uint32_t lanes;
    const struct ptx_op *op[PTX_WARP_SIZE];
    uint64_t *registers[PTX_WARP_SIZE];
    uint32_t members[PTX_WARP_SIZE];
    uint64_t value[PTX_WARP_SIZE];
};

struct outcome {
    uint64_t value;
    bool predicate;
};

typedef struct outcome collective_function(const struct meeting *meeting, unsigned lane);

static struct outcome shuffle(const struct meeting *meeting, unsigned lane) {
    enum { UP, DOWN, BUTTERFLY, INDEX };
    const struct ptx_op *op = meeting->op[lane];
    int self = (int)lane, b = (int)(ptx_read(op, meeting->registers[lane], SELECTOR) & 31);
    uint64_t c = ptx_read(op, meeting->registers[lane], BOUNDS);
    int segment = (int)(c >> 8 & 31), first = self & segment;
    int bound = first | ((int)(c & 31) & ~segment);
    const int sources[] = {[UP] = self - b,
                           [DOWN] = self + b,
                           [BUTTERFLY] = self ^ b,
                           [INDEX] = first | (b & ~segment)};
    int source = sources[op->mode];
    bool in_range = op->mode == UP ? source >= bound : source <= bound;
    source = in_range ? source : self;
    // What a lane that takes no part gives is undefined.
    bool takes_part = meeting->members[lane] >> source & 1;
    return (struct outcome){takes_part ? meeting->value[source] : sim_mix(sim_config.seed, lane),
                            in_range};
}

static struct outcome vote(const struct meeting *meeting, unsigned lane) {
    enum { ALL, ANY, UNIFORM, BALLOT };
    uint32_t members = meeting->members[lane], ballot = 0;
    PTX_FOR_EACH_LANE(other, members)
    ballot |= (uint32_t)(meeting->value[other] & 1) << other;
    const uint32_t results[] = {[ALL] = ballot == members,
                                [ANY] = ballot != 0,
                                [UNIFORM] = !ballot || ballot == members,
                                [BALLOT] = ballot};
    return (struct outcome){results[meeting->op[lane]->mode], false};
}

// The mode asks that all match.
static struct outcome match(const struct meeting *meeting, unsigned lane) {
    const struct ptx_op *op = meeting->op[lane];
    uint32_t same = 0;
    PTX_FOR_EACH_LANE(other, meeting->members[lane])
    same |= (uint32_t)!ptx_unsigned(op, meeting->value[other] ^ meeting->value[lane]) << other;
    bool all = same == meeting->members[lane];
    return (struct outcome){all || !op->mode ? same : 0, all};
}

static struct outcome reduce(const struct meeting *meeting, unsigned lane) {
    const struct ptx_op *op = meeting->op[lane];
    struct ptx_type type = {op->type.kind, 32, false};
    int64_t total = (int64_t)ptx_extend(meeting->value[lane], type);
    PTX_FOR_EACH_LANE(other, meeting->members[lane] & ~(1U << lane)) {
        int64_t next = (int64_t)ptx_extend(meeting->value[other], type);
        const int64_t results[] = {total + next,
                                   next < total ? next : total,
                                   next > total ? next : total,
                                   total & next,
                                   total | next,
                                   total ^ next};
        total = results[op->mode];
    }
    return (struct outcome){(uint64_t)total, false};
}

static struct outcome elect(const struct meeting *meeting, unsigned lane) {
    unsigned leader = ptx_first_lane(meeting->members[lane]);
    return (struct outcome){leader, lane == leader};
}

static void gather(struct meeting *meeting, struct ptx_warp *warp, const struct ptx_group *group) {
    meeting->lanes |= group->lanes;
    PTX_FOR_EACH_LANE(lane, group->lanes) {
        uint64_t *registers = meeting->registers[lane] = ptx_registers(warp, group, lane);
        uint32_t named = (uint32_t)ptx_read(group->op, registers, MEMBERS);
        if (!(named >> lane & 1))
            sim_fault(&warp->core, lane, SIM_FAULT_INSTRUCTION,
                      "lane %u is not in its own warp operation's mask 0x%08" PRIx32, lane, named);
        meeting->op[lane] = group->op;
        meeting->members[lane] = named & warp->live_lanes;
        meeting->value[lane] = ptx_read(group->op, registers, VALUE);
    }
}

static bool partners_are_there(const struct meeting *meeting, unsigned lane) {
    uint32_t members = meeting->members[lane];
    if (members & ~meeting->lanes)
        return false;
    PTX_FOR_EACH_LANE(other, members)
    if (meeting->members[other] != members ||
        meeting->op[other]->variant != meeting->op[lane]->variant ||
        meeting->op[other]->mode != meeting->op[lane]->mode)
        return false;
    return true;
}

static uint32_t lanes_that_can_go_on(const struct meeting *meeting) {
    uint32_t complete = 0;
    for (uint32_t unchecked = meeting->lanes; unchecked;) {
        unsigned lane = ptx_first_lane(unchecked);
        if (partners_are_there(meeting, lane))
            complete |= meeting->members[lane];
        unchecked &= ~(complete | 1U << lane);
    }
    return complete;
}

// Votes and reductions give every partner the same result.
static void carry_out(const struct meeting *meeting, uint32_t lanes) {
    static collective_function *const functions[] = {
        [SHUFFLE] = shuffle, [VOTE] = vote, [MATCH] = match, [REDUCE] = reduce, [ELECT] = elect};
    while (lanes) {
        unsigned first = ptx_first_lane(lanes);
        enum kind kind = meeting->op[first]->variant;
        uint32_t served =
            kind == SYNC || kind == VOTE || kind == REDUCE ? meeting->members[first] : 1U << first;
        lanes &= ~served;
        if (kind == SYNC)
            continue;
        struct outcome outcome = functions[kind](meeting, first);
        PTX_FOR_EACH_LANE(lane, served) {
            meeting->registers[lane][meeting->op[lane]->cell[RESULT]] = outcome.value;
            meeting->registers[lane][meeting->op[lane]->cell[SECOND_RESULT]] = outcome.predicate;
        }
    }
}

static __attribute__((noinline)) bool try_within_group(struct ptx_warp *warp) {
    struct meeting meeting;
    meeting.lanes = 0;
    gather(&meeting, warp, &warp->running);
    if (lanes_that_can_go_on(&meeting) != meeting.lanes)
        return false;
    carry_out(&meeting, meeting.lanes);
    return true;
}

void ptx_block_running_group(struct ptx_warp *warp, const struct ptx_op *op) {
    ptx_count_until(warp, op + 1);
    warp->running.op = op;
    warp->running.rank = op->rank;
    warp->blocked.groups[warp->blocked.count++] = warp->running;
    warp->running.lanes = 0;
}

void ptx_unblock(struct ptx_warp *warp, uint32_t lanes) {
    unsigned kept = 0;
    for (unsigned i = 0; i < warp->blocked.count; i++) {
        struct ptx_group group = warp->blocked.groups[i];
        if (group.lanes & lanes)
            ptx_make_ready(warp, (struct ptx_group){group.op + 1, group.lanes & lanes,
                                                    group.op[1].rank, group.depth, group.frame});
        group.lanes &= ~lanes;
        if (group.lanes)
            warp->blocked.groups[kept++] = group;
    }
    warp->blocked.count = kept;
}

PTX_HANDLER(meet) {
    warp->running.op = op;
    if (try_within_group(warp))
        PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
    ptx_block_running_group(warp, op);
}

void ptx_complete_collectives(struct ptx_warp *warp) {
    struct meeting meeting;
    meeting.lanes = 0;
    for (unsigned i = 0; i < warp->blocked.count; i++)
        if (warp->blocked.groups[i].op->code.for_lanes[PTX_ONE_LANE] == meet)
            gather(&meeting, warp, &warp->blocked.groups[i]);
    uint32_t complete = lanes_that_can_go_on(&meeting);
    carry_out(&meeting, complete);
    ptx_unblock(warp, complete);
}

// Programs often take it that the mask stays true, so under a seed groups split around here.
PTX_HANDLER(read_active_mask) {
    if (ptx_split_at_random(warp, op))
        return;
    PTX_FOR_EACH_LANE(lane, warp->running.lanes)
    ptx_registers(warp, &warp->running, lane)[op->cell[0]] = warp->running.lanes;
    if (!ptx_split_at_random(warp, op + 1))
        PTX_TAIL return PTX_RUN(op + 1, warp->lane_mode);
}

static PTX_CODE(meet_code, meet, meet);
static PTX_CODE(active_mask_code, read_active_mask, read_active_mask);

static void emit_meeting(struct ptx_instruction *instruction, enum kind kind, unsigned mode,
                         unsigned sources) {
    ptx_take_one_of(instruction, PTX_NAMES("sync"), PTX_REQUIRED);
    struct ptx_operand operands[PTX_OPERANDS] = {{PTX_SINK, 0}, {PTX_SINK, 0}};
    if (kind != SYNC) {
        operands[RESULT] = ptx_destination(instruction);
        operands[SECOND_RESULT] = ptx_second_destination(instruction);
    }
    for (unsigned i = 0; i < sources; i++)
        operands[VALUE + i] = ptx_source(instruction, instruction->types[0]);
    operands[MEMBERS] = ptx_source(instruction, instruction->types[0]);
    struct ptx_op *op = ptx_emit_with(instruction, meet_code, 2, operands, PTX_OPERANDS);
    op->variant = (uint8_t)kind;
    op->mode = (uint8_t)mode;
}

static void decode_collective(struct ptx_instruction *instruction) {
    const char *const *const modes[] = {[SHUFFLE] = PTX_NAMES("up", "down", "bfly", "idx"),
                                        [VOTE] = PTX_NAMES("all", "any", "uni", "ballot"),
                                        [MATCH] = PTX_NAMES("any", "all"),
                                        [REDUCE] =
                                            PTX_NAMES("add", "min", "max", "and", "or", "xor")};
    enum kind kind = instruction->form->variant;
    emit_meeting(instruction, kind, ptx_take_one_of(instruction, modes[kind], PTX_REQUIRED),
                 kind == SHUFFLE ? 3 : 1);
}

static void decode_election(struct ptx_instruction *instruction) {
    emit_meeting(instruction, ELECT, 0, 0);
}

static void decode_any_barrier(struct ptx_instruction *instruction) {
    if (ptx_take(instruction, "warp"))
        emit_meeting(instruction, SYNC, 0, 0);
    else
        ptx_decode_block_barrier(instruction);
}

const struct ptx_form ptx_collective_forms[] = {
    PTX_FORM("shfl", PTX_INTEGERS, decode_collective, .variant = SHUFFLE),
    PTX_FORM("vote", PTX_INTEGERS | PTX_PREDICATES, decode_collective, .variant = VOTE),
    PTX_FORM("match", PTX_INTEGERS, decode_collective, .variant = MATCH),
    PTX_FORM("redux", PTX_INTEGERS, decode_collective, .variant = REDUCE),
    PTX_FORM("elect", PTX_NO_TYPE, decode_election),
    PTX_FORM("bar", PTX_NO_TYPE | PTX_INTEGERS | PTX_PREDICATES, decode_any_barrier),
    PTX_FORM("barrier", PTX_NO_TYPE | PTX_INTEGERS | PTX_PREDICATES, ptx_decode_block_barrier),
    PTX_PLAIN_FORM("activemask", PTX_INTEGERS, active_mask_code, 0),
    {0},
};
