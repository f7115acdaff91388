// Instructions that work on pairs or mix precisions, expressed by the plain operations.
#include "loader/sim/amdgpu/translation.h"

#include <stdio.h>
#include <string.h>

enum { ALL_SOURCES = 7 };

struct pair_operands {
    struct operand result, sources[3];
    u32 upper_halves[2], negated[2]; // a bit for each source, for each half of the result
};

static struct pair_operands take_pairs(struct translation *translation,
                                       const struct operation *operation) {
    struct syntax *syntax = &translation->syntax;
    struct pair_operands pairs = {
        .result = take_result(translation),
        .upper_halves = {take_list(syntax, "op_sel", 1, 0),
                         take_list(syntax, "op_sel_hi", 1, ALL_SOURCES)},
        .negated = {take_list(syntax, "neg_lo", 1, 0), take_list(syntax, "neg_hi", 1, 0)},
    };
    for (unsigned i = 0; i < 3 && operation->sources[i] != TYPE_none; i++)
        pairs.sources[i] = operands_left(translation)
                               ? take_operand(translation, operation->sources[i])
                               : pairs.result;
    return pairs;
}

static void emit_half(struct translation *translation, const struct operation *operation,
                      const struct pair_operands *pairs, unsigned half, struct operand result) {
    u32 size = type_size(operation->result);
    struct operand sources[3] = {0};
    for (unsigned i = 0; i < 3 && operation->sources[i] != TYPE_none; i++) {
        struct written_operand source = {
            .place = operand_at(pairs->sources[i], pairs->upper_halves[half] >> i & 1 ? size : 0),
            .negated = pairs->negated[half] >> i & 1,
        };
        sources[i] = signed_source(translation, source, operation->sources[i], i);
    }
    emit_under_mode(translation, operation, result, sources, 0);
    emit_float_clamp(translation, operation->result, result);
}

bool translate_packed(struct translation *translation) {
    static const char prefix[] = "v_pk_";
    if (strncmp(translation->name, prefix, strlen(prefix)) != 0)
        return false;
    char name[MNEMONIC_CAPACITY];
    snprintf(name, sizeof name, "v_%s", translation->name + strlen(prefix));
    const struct operation *operation = find_operation(name);
    if (!operation)
        return false;
    operation = with_integer_clamp(translation, operation);
    struct pair_operands pairs = take_pairs(translation, operation);
    u32 size = type_size(operation->result);
    struct operand lower = temporary(translation, TEMPORARY_STAGED);
    emit_half(translation, operation, &pairs, 0, lower);
    emit_half(translation, operation, &pairs, 1, operand_at(pairs.result, size));
    EMIT(translation, size == 2 ? "v_mov_b16" : "v_mov_b32", pairs.result, lower);
    return true;
}

// The lower half comes from the first source and the upper from the second.
static void translate_pair_move(struct translation *translation,
                                const struct operation *operation) {
    struct pair_operands pairs = take_pairs(translation, operation);
    struct operand lower = temporary(translation, TEMPORARY_STAGED);
    u32 upper = pairs.upper_halves[0];
    EMIT(translation, "v_mov_b32", lower, operand_at(pairs.sources[0], upper & 1 ? 4 : 0));
    EMIT(translation, "v_mov_b32", operand_at(pairs.result, 4),
         operand_at(pairs.sources[1], upper & 2 ? 4 : 0));
    EMIT(translation, "v_mov_b32", pairs.result, lower);
}
OPERATION(v_pk_mov_b32, .translate = translate_pair_move, .sources = {TYPE_u32, TYPE_u32});

// Here op_sel_hi says which sources are 16 bits wide.
static void take_mixed_sources(struct translation *translation, struct operand sources[3]) {
    u32 upper_halves = take_list(&translation->syntax, "op_sel", 1, 0);
    u32 narrow = take_list(&translation->syntax, "op_sel_hi", 1, 0);
    for (unsigned i = 0; i < 3; i++) {
        enum type type = narrow >> i & 1 ? TYPE_f16 : TYPE_f32;
        struct written_operand source = take_written_operand(translation, type);
        if (type == TYPE_f16) {
            struct operand widened = temporary(translation, TEMPORARY_SOURCE_0 + i);
            EMIT(translation, "v_cvt_f32_f16", widened,
                 operand_at(source.place, upper_halves >> i & 1 ? 2 : 0));
            source.place = widened;
        }
        sources[i] = signed_source(translation, source, TYPE_f32, i);
    }
}

static void translate_mixed(struct translation *translation, const struct operation *operation) {
    struct operand result = take_result(translation), sources[3];
    take_mixed_sources(translation, sources);
    bool narrows = operation->result == TYPE_f16;
    struct operand wide = narrows ? temporary(translation, TEMPORARY_RESULT) : result;
    emit_under_mode(translation, find_operation("v_fma_f32"), wide, sources, 0);
    emit_float_clamp(translation, TYPE_f32, wide);
    if (narrows)
        emit_under_mode(translation, find_operation("v_cvt_f16_f32"),
                        operand_at(result, strstr(operation->name, "mixhi") ? 2 : 0),
                        (struct operand[3]){wide}, 0);
}
OPERATION(v_fma_mix_f32, .translate = translate_mixed, .result = TYPE_f32);
OPERATION(v_fma_mixlo_f16, .translate = translate_mixed, .result = TYPE_f16);
OPERATION(v_fma_mixhi_f16, .translate = translate_mixed, .result = TYPE_f16);

// Here neg_lo says which factors are signed.
static void translate_dot(struct translation *translation, const struct operation *operation) {
    bool bytes = strstr(operation->name, "dot4");
    u32 signed_factors = take_list(&translation->syntax, "neg_lo", 1, 0);
    if (signed_factors == 0)
        translate_arithmetic(translation,
                             find_operation(bytes ? "v_dot4_u32_u8" : "v_dot8_u32_u4"));
    else if (signed_factors == 3)
        translate_arithmetic(translation,
                             find_operation(bytes ? "v_dot4_i32_i8" : "v_dot8_i32_i4"));
    else
        reject(translation);
}
OPERATION(v_dot4_i32_iu8, .translate = translate_dot);
OPERATION(v_dot8_i32_iu4, .translate = translate_dot);
