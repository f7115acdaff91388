// Instructions of the form "result, sources". Each modifier becomes a step of its own before or
// after the operation, so that the meanings in instructions/ know nothing of modifiers.
#include "loader/sim/amdgpu/translation.h"
#include "loader/sim/amdgpu/wave.h"
#include "loader/sim/core/counters.h"

#include <fenv.h>
#include <string.h>

// The part of a register that an SDWA selector names.
struct field {
    u32 shift, width;
};

static struct field take_field(struct translation *translation, const char *modifier) {
    const char *value = take_modifier(&translation->syntax, modifier);
    if (!value || strcmp(value, "DWORD") == 0)
        return (struct field){0, 32};
    u32 width = value[0] == 'B' ? 8 : 16;
    return (struct field){width * (u32)(value[strlen(value) - 1] - '0') % 32, width};
}

static const char *by_float_type(enum type type, const char *half, const char *single,
                                 const char *twice) {
    return type == TYPE_f16 ? half : type == TYPE_f32 ? single : twice;
}

struct operand signed_source(struct translation *translation, struct written_operand source,
                             enum type type, unsigned index) {
    if (!source.absolute && !source.negated)
        return source.place;
    u64 sign = 1ULL << (8 * type_size(type) - 1) % 64;
    struct operand changed = temporary(translation, TEMPORARY_SOURCE_0 + index);
    EMIT(translation, type_size(type) == 8 ? "change_sign_b64" : "change_sign_b32", changed,
         source.place, constant_operand(source.absolute ? ~sign : ~0ULL),
         constant_operand(source.negated ? sign : 0));
    return changed;
}

static struct operand modified_source(struct translation *translation,
                                      struct written_operand source, enum type type,
                                      unsigned index) {
    static const char *const selectors[] = {"src0_sel", "src1_sel", "src2_sel"};
    struct field field = take_field(translation, selectors[index]);
    if (field.width == 8 * type_size(type)) {
        source.place = operand_at(source.place, field.shift / 8);
    } else if (field.width < 32) {
        struct operand selected = temporary(translation, TEMPORARY_SOURCE_0 + index);
        EMIT(translation, source.sign_extended ? "v_bfe_i32" : "v_bfe_u32", selected, source.place,
             constant_operand(field.shift), constant_operand(field.width));
        source.place = selected;
    }
    return signed_source(translation, source, type, index);
}

static void insert_field(struct translation *translation, struct operand result,
                         struct operand value, struct field field, const char *unused_bits) {
    struct operand shift = constant_operand(field.shift);
    if (strcmp(unused_bits, "UNUSED_PRESERVE") == 0) {
        EMIT(translation, "v_lshlrev_b32", value, shift, value);
        EMIT(translation, "v_bfi_b32", result,
             constant_operand(((1ULL << field.width) - 1) << field.shift), value, result);
        return;
    }
    EMIT(translation, strcmp(unused_bits, "UNUSED_SEXT") == 0 ? "v_bfe_i32" : "v_bfe_u32", value,
         value, constant_operand(0), constant_operand(field.width));
    EMIT(translation, "v_lshlrev_b32", result, shift, value);
}

STEP(set_host_rounding) {
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    (void)wave;
    fesetround(directions[step->detail]);
}

// The mode has two bits for single precision, then two for the other sizes.
static u32 mode_field(const struct translation *translation, u32 shift, enum type type) {
    return translation->mode >> (shift + (type == TYPE_f32 ? 0 : 2)) & 3;
}

static struct operand flushed(struct translation *translation, enum type type, u32 kept_if,
                              struct operand value, struct operand copy) {
    if (!is_float_type(type) || mode_field(translation, MODE_SUBNORMALS_SHIFT, type) & kept_if)
        return value;
    EMIT(translation, by_float_type(type, "flush_f16", "flush_f32", "flush_f64"), copy, value);
    return copy;
}

void emit_under_mode(struct translation *translation, const struct operation *operation,
                     struct operand result, const struct operand sources[3], u32 carry_offset) {
    bool only_inspects = strstr(operation->name, "_class_");
    struct operand inputs[3];
    for (unsigned i = 0; i < 3; i++)
        inputs[i] = flushed(translation, only_inspects ? TYPE_none : operation->sources[i],
                            KEEPS_SUBNORMAL_INPUTS, sources[i],
                            temporary(translation, TEMPORARY_SOURCE_0 + i));
    u32 rounding = is_float_type(operation->result)
                       ? mode_field(translation, MODE_ROUNDING_SHIFT, operation->result)
                       : 0;
    if (rounding)
        emit(translation, set_host_rounding)->detail = rounding;
    emit_operation(translation, operation, result, inputs)->carry_offset = carry_offset;
    if (rounding)
        emit(translation, set_host_rounding);
    flushed(translation, operation->result, KEEPS_SUBNORMAL_RESULTS, result, result);
}

const struct operation *with_integer_clamp(struct translation *translation,
                                           const struct operation *operation) {
    if (is_float_type(operation->result) || !take_modifier(&translation->syntax, "clamp"))
        return operation;
    char name[MNEMONIC_CAPACITY];
    snprintf(name, sizeof name, "%s_clamp", operation->name);
    const struct operation *saturating = find_operation(name);
    if (!saturating)
        reject(translation);
    return saturating ? saturating : operation;
}

void emit_float_clamp(struct translation *translation, enum type type, struct operand result) {
    if (is_float_type(type) && take_modifier(&translation->syntax, "clamp"))
        EMIT(translation, by_float_type(type, "clamp_f16", "clamp_f32", "clamp_f64"), result,
             result);
}

static void emit_output_scale(struct translation *translation, enum type type,
                              struct operand result) {
    if (!is_float_type(type))
        return;
    struct syntax *syntax = &translation->syntax;
    long exponent = take_number(syntax, "mul", 0) / 2 - take_number(syntax, "div", 0) / 2;
    if (exponent)
        EMIT(translation, by_float_type(type, "v_ldexp_f16", "v_ldexp_f32", "v_ldexp_f64"), result,
             result, constant_operand((u64)exponent));
}

// CDNA 3 clears the upper half after a 16-bit result, except where op_sel could have chosen it.
static bool clears_upper_half(const struct translation *translation,
                              const struct operation *operation) {
    bool has_op_sel = operation->sources[2] != TYPE_none ||
                      strcmp(translation->name, "v_add_i16") == 0 ||
                      strcmp(translation->name, "v_sub_i16") == 0;
    return is_cdna3(translation) && type_size(operation->result) == 2 &&
           (!has_op_sel || strstr(translation->syntax.mnemonic, "_legacy_"));
}

static void emit_with_result_modifiers(struct translation *translation,
                                       const struct operation *operation, struct operand result,
                                       const struct operand sources[3], u32 carry_offset) {
    struct field field = take_field(translation, "dst_sel");
    const char *unused_bits = take_modifier(&translation->syntax, "dst_unused");
    bool is_partial = field.width < 32 && unused_bits;
    struct operand value = is_partial ? temporary(translation, TEMPORARY_RESULT) : result;
    emit_under_mode(translation, operation, value, sources, carry_offset);
    emit_output_scale(translation, operation->result, value);
    emit_float_clamp(translation, operation->result, value);
    if (is_partial)
        insert_field(translation, result, value, field, unused_bits);
    else if (clears_upper_half(translation, operation))
        EMIT(translation, "v_cvt_u32_u16", result, result);
}

// Picks the upper half of a 16-bit operand if op_sel says so and its name has not already.
static struct written_operand selected_half(struct written_operand operand, enum type type,
                                            bool upper) {
    if (upper && type_size(type) == 2 && !operand.names_half)
        operand.place = operand_at(operand.place, 2);
    return operand;
}

// A source that the text lacks is VCC if it is a lane mask, and otherwise the result.
static struct written_operand take_source(struct translation *translation, enum type type,
                                          struct written_operand result) {
    if (operands_left(translation))
        return take_written_operand(translation, type);
    return type == TYPE_bit ? (struct written_operand){.place = scalar_operand(REGISTER_VCC)}
                            : result;
}

STEP(count_fp64) {
    (void)wave, (void)step;
    sim_count(SIM_FP64_OPERATIONS, 1);
}

void translate_arithmetic(struct translation *translation, const struct operation *operation) {
    if (sim_config.counts_all && strstr(operation->name, "_f64"))
        emit(translation, count_fp64);
    operation = with_integer_clamp(translation, operation);
    const struct operand exec = scalar_operand(REGISTER_EXEC);
    bool sets_exec = strstr(translation->syntax.mnemonic, "v_cmpx_");
    bool names_result = operation->result != TYPE_none && (!sets_exec || is_cdna3(translation));
    struct written_operand result =
        names_result ? take_written_result(translation) : (struct written_operand){.place = exec};
    u32 carry_offset = operation->writes_carry ? take_result(translation).offset : 0;
    u32 upper_halves = take_list(&translation->syntax, "op_sel", 1, 0);

    struct written_operand written[3] = {0};
    unsigned count = 0;
    for (; count < 3 && operation->sources[count] != TYPE_none; count++) {
        enum type type = operation->sources[count];
        written[count] =
            selected_half(take_source(translation, type, result), type, upper_halves >> count & 1);
    }
    result = selected_half(result, operation->result, upper_halves >> count & 1);

    bool exchanges = begin_lane_exchange(translation, &written[0].place);
    struct operand sources[3] = {0};
    for (unsigned i = 0; i < count; i++)
        sources[i] = modified_source(translation, written[i], operation->sources[i], i);
    emit_with_result_modifiers(translation, operation, result.place, sources, carry_offset);
    if (exchanges)
        end_lane_exchange(translation);
    if (sets_exec && exchanges)
        reject(translation);
    if (sets_exec && names_result)
        EMIT(translation, "s_mov_b64", exec, result.place);
}
