#include "loader/sim/amdgpu/instructions/access.h"

#include "loader/sim/core/counters.h"

// An access of 8 bytes and the wait for it.
enum { ORDERING_BYTES = 12 };

enum segment segment_of(const struct operation *operation) {
    const char *name = operation->name;
    return name[0] == 'f'   ? SEGMENT_FLAT
           : name[0] == 'd' ? SEGMENT_LDS
           : name[1] == 'c' ? SEGMENT_SCRATCH
                            : SEGMENT_GLOBAL;
}

// On CDNA 3, sc0 and sc1 give a scope. On RDNA 3, glc makes a load miss the caches, and every
// store writes through them. On an atomic operation, sc0 and glc only ask for the old value.
static void take_cache_policy(struct translation *translation, enum access_kind kind,
                              struct access *access) {
    static const char *const coherent[] = {"sc0", "sc1", "glc", "dlc"};
    struct syntax *syntax = &translation->syntax;
    bool streams = take_modifier(syntax, "nt") || take_modifier(syntax, "slc");
    for (size_t i = 0; i < sizeof coherent / sizeof *coherent; i++)
        access->strong |= take_modifier(syntax, coherent[i]) && !streams;
    access->may_signal = access->strong || access->segment == SEGMENT_LDS ||
                         (kind == STORE && !is_cdna3(translation));
}

struct step take_access(struct translation *translation, const struct operation *operation,
                        enum access_kind kind, struct operand *second_data) {
    enum segment segment = segment_of(operation);
    struct step step = {
        .run = operation->run,
        .location = translation->location,
        .result = temporary(translation, TEMPORARY_RESULT),
        .sources = {[INDEX] = constant_operand(0)},
        .access = {(i32)take_number(&translation->syntax, "offset", 0), (uint8_t)segment,
                   operation->size},
    };
    take_cache_policy(translation, kind, &step.access);
    bool has_scalar_base = segment == SEGMENT_GLOBAL || segment == SEGMENT_SCRATCH;
    unsigned inputs = 1U + (kind != LOAD) + (second_data != NULL) + has_scalar_base;
    step.access.returns = operands_left(translation) > inputs;
    if (step.access.returns)
        step.result = take_result(translation);
    step.sources[BASE] = take_operand(translation, TYPE_u64);
    if (kind != LOAD)
        step.sources[DATA] = take_operand(translation, TYPE_none);
    if (second_data)
        *second_data = take_operand(translation, TYPE_none);
    if (has_scalar_base) {
        struct operand scalar_base = take_operand(translation, TYPE_u64);
        if (scalar_base.offset != REGISTER_ZERO) {
            step.sources[INDEX] = step.sources[BASE];
            step.sources[BASE] = scalar_base;
        }
    }
    return step;
}

STEP(release) {
    sim_release(&wave->warp, (enum sim_scope)step->detail);
}

STEP(acquire) {
    sim_acquire(&wave->warp, (enum sim_scope)step->detail);
}

// On RDNA 3 a release is no more than a wait for the wave's stores, which the compiler leaves out
// when there are none. What the wave did before that has then reached the shared cache, which the
// copy engine goes through too.
STEP(issue_write) {
    if (!wave->has_stores_in_flight) {
        sim_release(&wave->warp, SIM_SCOPE_DEVICE);
        sim_release_to_copies(&wave->warp);
    }
    wave->has_stores_in_flight |= !step->access.returns;
}

// A scalar load happens once whichever lanes are active.
STEP(count_sectors) {
    struct sim_warp_access access;
    access.global_lanes = access.stack_lanes = 0, access.size = step->access.size;
    FOR_EACH_LANE_IN(lane, step->access.is_scalar ? 1 : active_lanes(wave)) {
        struct target target = lane_target(wave, step, step->access.segment, lane);
        access.addresses[lane] = target.address;
        access.global_lanes |= (u64)(target.segment == SEGMENT_GLOBAL) << lane;
        access.stack_lanes |= (u64)(target.segment == SEGMENT_SCRATCH) << lane;
    }
    sim_count_sectors(&access);
}

void emit_access(struct translation *translation, struct step *access, enum access_kind kind) {
    enum segment segment = access->access.segment;
    bool keeps_step = sim_config.keeps_step && segment != SEGMENT_SCRATCH &&
                      (access->access.may_signal || kind == ATOMIC);
    translation->keeps_step |= keeps_step;
    access->access.is_checked = access->access.strong || keeps_step;
    if (sim_config.counts_all && segment != SEGMENT_LDS) {
        struct step *counting = emit(translation, count_sectors);
        *counting = *access;
        counting->run = count_sectors;
    }
    // Without a seed, every access is visible at once.
    if (!sim_config.seed || segment == SEGMENT_SCRATCH) {
        *emit(translation, access->run) = *access;
        return;
    }
    // A block's waves share LDS, and on CDNA 3 also one cache, so no instruction fences those.
    bool coherent_in_block = segment == SEGMENT_LDS || is_cdna3(translation);
    if (coherent_in_block)
        emit(translation, acquire)->detail = SIM_SCOPE_BLOCK;
    if (kind != LOAD && !is_cdna3(translation))
        emit(translation, issue_write)->access.returns =
            access->access.returns || segment == SEGMENT_LDS;
    *emit(translation, access->run) = *access;
    if (coherent_in_block && kind != LOAD)
        emit(translation, release)->detail = SIM_SCOPE_BLOCK;
    // Another wave may run between any two accesses.
    translation->ends_trace = true;
}

// An acquire load is a load with an invalidation right after it, which is not counted as a fence.
// Nor is the second half of a fence that both releases and acquires.
static void count_invalidation(const struct wave *wave, const struct step *step) {
    if (step->location - wave->last_ordering > ORDERING_BYTES && active_lanes(wave))
        sim_count(SIM_SYSTEM_FENCES, 1);
}

STEP(buffer_wbl2) {
    if (step->detail == SIM_SCOPE_SYSTEM)
        sim_count(SIM_SYSTEM_FENCES, 1);
    wave->last_ordering = step->location;
    release_alone(wave, step);
}

STEP(buffer_inv) {
    if (step->detail == SIM_SCOPE_SYSTEM)
        count_invalidation(wave, step);
    acquire_alone(wave, step);
}

static void translate_cache_control(struct translation *translation,
                                    const struct operation *operation) {
    bool sc0 = take_modifier(&translation->syntax, "sc0");
    bool sc1 = take_modifier(&translation->syntax, "sc1");
    emit(translation, operation->run)->detail = !sc1  ? SIM_SCOPE_BLOCK
                                                : sc0 ? SIM_SCOPE_SYSTEM
                                                      : SIM_SCOPE_DEVICE;
}
OPERATION(buffer_wbl2, buffer_wbl2, translate_cache_control);
OPERATION(buffer_inv, buffer_inv, translate_cache_control);
OPERATION(buffer_gl0_inv, acquire, translate_cache_control);

// RDNA 3 has the same instructions for the device's scope as for the system's. They count as
// system fences if the wave has crossed the bus, in their direction, since the last.
STEP(buffer_gl1_inv) {
    if (wave->warp.has_read_host)
        count_invalidation(wave, step);
    wave->warp.has_read_host = false;
    sim_acquire(&wave->warp, SIM_SCOPE_SYSTEM);
}
OPERATION(buffer_gl1_inv, buffer_gl1_inv);

STEP(s_waitcnt_vscnt) {
    READ_SOURCES(u32, u32, none, 0);
    if (a + b != 0)
        return;
    if (wave->warp.has_written_host) {
        sim_count(SIM_SYSTEM_FENCES, 1);
        wave->last_ordering = step->location;
    }
    sim_release(&wave->warp, SIM_SCOPE_SYSTEM);
    wave->has_stores_in_flight = wave->warp.has_written_host = false;
}
OPERATION(s_waitcnt_vscnt, s_waitcnt_vscnt, .sources = {TYPE_u32, TYPE_u32});
