// Moves whose register numbers are relative to M0, for arrays kept in registers.
#include "loader/sim/amdgpu/instructions/define.h"
#include "loader/sim/amdgpu/translation.h"

// Past the wave's registers, hardware reads the first one and drops writes. `step->detail` is
// where they end.
static void move_relative(struct wave *wave, const struct step *step, u32 size) {
    u64 distance = 4 * (u64)(read_scalar(wave, REGISTER_M0) & step->sources[1].constant);
    u64 from = step->sources[0].offset, to = step->result.offset;
    from += step->sources[2].constant & MODE_INDEXED_SOURCE ? distance : 0;
    to += step->sources[2].constant & MODE_INDEXED_RESULT ? distance : 0;
    if (to != step->result.offset && to + size > step->detail)
        return;
    if (from != step->sources[0].offset && from + size > step->detail)
        from = step->result.stride ? FIRST_VGPR : 0;
    struct operand source = step->sources[0], result = step->result;
    source.offset = (u32)from;
    result.offset = (u32)to;
    FOR_EACH_LANE_IN(lane, result.stride ? active_lanes(wave) : 1) {
        u64 value = read_u64(wave, &source, lane);
        memcpy(operand_bytes(wave, &result, lane), &value, size);
    }
}

STEP(move_relative_b32) {
    move_relative(wave, step, 4);
}

STEP(move_relative_b64) {
    move_relative(wave, step, 8);
}

static void emit_relative_move(struct translation *translation, step_function *run, u32 relative,
                               u32 index_mask) {
    struct operand result = take_result(translation);
    struct operand source = take_operand(translation, TYPE_u32);
    if (relative & MODE_INDEXED_SOURCE && source.stride != result.stride)
        reject(translation);
    struct step *step = emit(translation, run);
    step->result = result;
    step->sources[0] = source;
    step->sources[1] = constant_operand(index_mask);
    step->sources[2] = constant_operand(relative);
    step->detail = end_of_registers(translation, result);
}

// The mnemonic ends its stem in s, d or sd for a relative source, destination or both.
static void translate_relative(struct translation *translation, const struct operation *operation) {
    u32 relative = strstr(operation->name, "rels") ? MODE_INDEXED_SOURCE : 0;
    relative |= strstr(operation->name, "d_b") ? MODE_INDEXED_RESULT : 0;
    emit_relative_move(translation, operation->run, relative, UINT32_MAX);
}
OPERATION(v_movrels_b32, move_relative_b32, translate_relative);
OPERATION(v_movreld_b32, move_relative_b32, translate_relative);
OPERATION(v_movrelsd_b32, move_relative_b32, translate_relative);
OPERATION(s_movrels_b32, move_relative_b32, translate_relative);
OPERATION(s_movreld_b32, move_relative_b32, translate_relative);
OPERATION(s_movrels_b64, move_relative_b64, translate_relative);
OPERATION(s_movreld_b64, move_relative_b64, translate_relative);

enum { INDEX_MODES = MODE_GPR_INDEX | MODE_INDEXED_SOURCE | MODE_INDEXED_RESULT, INDEX_MASK = 255 };

// The compiler indexes nothing but moves.
void translate_under_gpr_index(struct translation *translation) {
    if (strcmp(translation->name, "v_mov_b32") == 0)
        emit_relative_move(translation, move_relative_b32, translation->mode, INDEX_MASK);
    else
        reject(translation);
}

STEP(s_set_gpr_idx_on) {
    u32 kept = read_scalar(wave, REGISTER_M0) & ~(u32)INDEX_MASK;
    write_scalar(wave, REGISTER_M0, kept | (read_u32(wave, &step->sources[0], 0) & INDEX_MASK));
    wave->mode = (wave->mode & ~(u32)INDEX_MODES) | (u32)step->detail;
}

static void translate_index_on(struct translation *translation, const struct operation *operation) {
    struct step *step = emit(translation, operation->run);
    step->sources[0] = take_operand(translation, TYPE_u32);
    if (!operands_left(translation))
        return;
    const char *operands = translation->syntax.operands[translation->next_operand++];
    step->detail = MODE_GPR_INDEX | (strstr(operands, "SRC0") ? MODE_INDEXED_SOURCE : 0) |
                   (strstr(operands, "DST") ? MODE_INDEXED_RESULT : 0);
}
OPERATION(s_set_gpr_idx_on, s_set_gpr_idx_on, translate_index_on, .ends_trace = true);

STEP(s_set_gpr_idx_off) {
    (void)step;
    wave->mode &= ~(u32)INDEX_MODES;
}
OPERATION(s_set_gpr_idx_off, s_set_gpr_idx_off, .ends_trace = true);

static void translate_swap(struct translation *translation, const struct operation *operation) {
    const char *move = operation->result == TYPE_u16 ? "v_mov_b16" : "v_mov_b32";
    struct operand first = take_result(translation), second = take_result(translation);
    struct operand saved = temporary(translation, TEMPORARY_STAGED);
    EMIT(translation, move, saved, first);
    EMIT(translation, move, first, second);
    EMIT(translation, move, second, saved);
}
OPERATION(v_swap_b16, .translate = translate_swap, .result = TYPE_u16);
OPERATION(v_swap_b32, .translate = translate_swap, .result = TYPE_u32);
