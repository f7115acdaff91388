// Branches, calls, barriers, and the instructions that only pace hardware's pipelines.
#include "loader/sim/amdgpu/instructions/define.h"
#include "loader/sim/amdgpu/translation.h"

enum {
    BRANCH_SIZE = 4,
    NANOSECONDS_PER_SLEEP_UNIT = 32, // 64 cycles at 2 GHz
    DEBUG_TRAP = 3,
    MAX_REMEMBERED_CALLS = 1 << 20,
};

static void translate_branch(struct translation *translation, const struct operation *operation) {
    i16 words = (i16)take_operand(translation, TYPE_i16).constant;
    u64 target = (u64)((i64)translation->location + BRANCH_SIZE + 4 * words);
    if (!is_code(translation->program->object, target))
        translation->problem = "a branch out of the code";
    emit(translation, operation->run)->detail = target;
}

#define BRANCH(name, condition)                                                                    \
    STEP(name) {                                                                                   \
        if (condition)                                                                             \
            wave->next_location = (u32)step->detail;                                               \
    }                                                                                              \
    OPERATION(name, name, translate_branch, .ends_trace = true)

BRANCH(s_branch, true);
BRANCH(s_cbranch_scc0, !read_scalar(wave, REGISTER_SCC));
BRANCH(s_cbranch_scc1, read_scalar(wave, REGISTER_SCC));
BRANCH(s_cbranch_vccz, !read_mask(wave, REGISTER_VCC));
BRANCH(s_cbranch_vccnz, read_mask(wave, REGISTER_VCC));
BRANCH(s_cbranch_execz, !active_lanes(wave));
BRANCH(s_cbranch_execnz, active_lanes(wave));

STEP(s_getpc_b64) {
    write_u64(wave, &step->result, 0, wave->program->load_address + step->location + BRANCH_SIZE);
}
OPERATION(s_getpc_b64, s_getpc_b64, .result = TYPE_u64);

static void jump(struct wave *wave, const struct step *step) {
    u64 address = read_u64(wave, &step->sources[0], 0);
    u64 location = address - wave->program->load_address;
    if (!is_code(wave->program->object, location))
        wave_fault(wave, step, SIM_FAULT_PROGRAM_COUNTER, "jump to %#llx, which is not code",
                   (unsigned long long)address);
    wave->next_location = (u32)location;
}

STEP(s_setpc_b64) {
    jump(wave, step);
    if (wave->call_count && wave->calls[wave->call_count - 1] == wave->next_location)
        wave->call_count--;
}
OPERATION(s_setpc_b64, s_setpc_b64, .sources = {TYPE_u64}, .ends_trace = true);

static void remember_call(struct wave *wave, u32 return_location) {
    if (wave->call_count == MAX_REMEMBERED_CALLS)
        return;
    if (wave->call_count == wave->call_capacity) {
        wave->call_capacity = 2 * wave->call_capacity + 8;
        wave->calls = sim_resize(wave->calls, wave->call_capacity, sizeof *wave->calls);
    }
    wave->calls[wave->call_count++] = return_location;
}

STEP(s_swappc_b64) {
    jump(wave, step);
    s_getpc_b64_alone(wave, step);
    remember_call(wave, step->location + BRANCH_SIZE);
    wave->last_caller = first_active_lane(wave);
}
OPERATION(s_swappc_b64, s_swappc_b64, TYPES(u64, u64, none, none), .ends_trace = true);

STEP(s_endpgm) {
    (void)step;
    wave->stop = SIM_STOP_EXIT;
}
OPERATION(s_endpgm, s_endpgm, .ends_trace = true);

STEP(s_barrier) {
    wave->location = step->location;
    sim_barrier_arrive(&wave->warp, (struct sim_arrival){.waits = true});
    wave->stop = SIM_STOP_BARRIER;
}
OPERATION(s_barrier, s_barrier, .ends_trace = true);

STEP(s_sleep) {
    wave->warp.sleep_ns = (step->sources[0].constant & 127) * NANOSECONDS_PER_SLEEP_UNIT;
    wave->stop = SIM_STOP_SLEEP;
}
OPERATION(s_sleep, s_sleep, .sources = {TYPE_u16}, .ends_trace = true);

// With no debugger attached, the runtime's handler returns from a debug trap.
STEP(s_trap) {
    if (step->sources[0].constant != DEBUG_TRAP)
        wave_fault(wave, step, SIM_FAULT_TRAP, "trap");
}
OPERATION(s_trap, s_trap, .sources = {TYPE_u16}, .ends_trace = true);

static void translate_to_nothing(struct translation *translation,
                                 const struct operation *operation) {
    (void)operation;
    translation->syntax.operand_count = translation->syntax.modifier_count = 0;
}

// Here every result is ready at once, and LDS and loads keep their order.
#define NO_EFFECT(name) OPERATION(name, .translate = translate_to_nothing)

NO_EFFECT(s_nop);
NO_EFFECT(v_nop);
NO_EFFECT(s_clause);
NO_EFFECT(s_delay_alu);
NO_EFFECT(s_waitcnt);
NO_EFFECT(s_waitcnt_depctr);
NO_EFFECT(s_waitcnt_vmcnt);
NO_EFFECT(s_waitcnt_lgkmcnt);
NO_EFFECT(s_waitcnt_expcnt);
NO_EFFECT(s_wait_alu);
NO_EFFECT(s_setprio);
NO_EFFECT(s_set_inst_prefetch_distance);
NO_EFFECT(s_icache_inv);
NO_EFFECT(s_dcache_inv);
NO_EFFECT(s_dcache_wb);

static void translate_message(struct translation *translation, const struct operation *operation) {
    if (operands_left(translation) && strstr(translation->syntax.operands[0], "MSG_DEALLOC_VGPRS"))
        translate_to_nothing(translation, operation);
    else
        reject(translation);
}
OPERATION(s_sendmsg, .translate = translate_message);
