// cvt. An integer result is extended to fill its register, which may be wider than its type.
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"
#include "loader/sim/ptx/floating.h"

#include <math.h>

typedef __int128 wide_integer;

static uint64_t clamp(wide_integer value, struct ptx_type type) {
    bool is_signed = type.kind == PTX_SIGNED;
    wide_integer most = ((wide_integer)1 << (type.bits - is_signed)) - 1,
                 least = is_signed ? -most - 1 : 0;
    return (uint64_t)(value < least ? least : value > most ? most : value);
}

static wide_integer integer_source(const struct ptx_op *op, uint64_t a) {
    return op->source_type.kind == PTX_SIGNED ? (wide_integer)ptx_signed(op, a)
                                              : (wide_integer)ptx_unsigned(op, a);
}

// A NaN gives zero, or only the top bit if either type has 64 bits.
static uint64_t float_to_integer(const struct ptx_op *op, uint64_t a) {
    double value = ptx_round_to_integer(ptx_float_source(op, a), op->rounding);
    if (isnan(value))
        return op->type.bits == 64 || op->source_type.bits == 64
                   ? ptx_extend(UINT64_C(1) << (op->type.bits - 1), op->type)
                   : 0;
    if (fabs(value) < 0x1p63)
        return clamp((int64_t)value, op->type);
    return clamp(value < 0        ? INT64_MIN
                 : value < 0x1p64 ? (wide_integer)(uint64_t)value
                                  : (wide_integer)UINT64_MAX,
                 op->type);
}

static double add_halves(double high, double low, PTX_UNUSED double unused) {
    return high + low;
}

static uint64_t integer_to_float(const struct ptx_op *op, uint64_t a) {
    wide_integer value = integer_source(op, a);
    double high = (double)(int64_t)(value >> 32) * 0x1p32, low = (uint32_t)value;
    bool is_exact = fabs(high) < 0x1p52;
    return ptx_float_result(op, is_exact ? high + low : ptx_evaluate(op, add_halves, high, low, 0));
}

// The variant asks for a whole number; the mode is .relu.
static uint64_t float_to_float(const struct ptx_op *op, uint64_t a) {
    double value = ptx_float_source(op, a);
    value = op->variant ? ptx_round_to_integer(value, op->rounding) : value;
    return ptx_float_result(op, op->mode && value <= 0 ? 0 : value);
}

PTX_FORMULA(static, zero_extend, ptx_unsigned(op, a));
PTX_FORMULA(static, sign_extend, ptx_signed(op, a));
PTX_FORMULA(static, between_integers, ptx_extend(ptx_extend(a, op->source_type), op->type));
PTX_FORMULA(static, saturate, clamp(integer_source(op, a), op->type));
PTX_FORMULA(static, to_integer, float_to_integer(op, a));
PTX_FORMULA(static, to_float, integer_to_float(op, a));
PTX_FORMULA(static, between_floats, float_to_float(op, a));
PTX_FORMULA(static, to_pair, float_to_float(op, a) << 16 | float_to_float(op, b));
PTX_FORMULA(static, single_to_double, ptx_double_bits(ptx_single(a)));
PTX_FORMULA(static, double_to_single, __builtin_bit_cast(uint32_t, (float)ptx_double(a)));

static void choose_integer_code(struct ptx_op *op) {
    struct ptx_type to = op->type, from = op->source_type;
    if (op->saturates) {
        op->code = saturate;
    } else if (to.bits <= from.bits) {
        op->code = to.kind == PTX_SIGNED ? sign_extend : zero_extend;
        op->unused_bits = (uint8_t)(64 - to.bits);
    } else if (from.kind != PTX_SIGNED) {
        op->code = zero_extend;
    } else {
        op->code = to.kind == PTX_SIGNED || to.bits == 64 ? sign_extend : between_integers;
    }
}

static struct ptx_code float_code(const struct ptx_op *op) {
    bool is_plain = !op->rounding && !op->flushes && !op->saturates && !op->variant && !op->mode;
    if (is_plain && op->type.bits + op->source_type.bits == 32 + 64)
        return op->type.bits == 64 ? single_to_double : double_to_single;
    return op->type.is_pair ? to_pair : between_floats;
}

static void decode_conversion(struct ptx_instruction *instruction) {
    struct ptx_type to = instruction->types[0], from = instruction->types[1];
    if (instruction->type_count != 2 || to.kind == PTX_PREDICATE || from.is_pair)
        ptx_reject(instruction);
    ptx_emit_fp64_count(instruction);
    struct ptx_op *op = ptx_emit_plain(instruction, to_float, to.is_pair ? 2 : 1);
    unsigned rounding = ptx_take_one_of(
        instruction, PTX_NAMES("rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi"), 0);
    op->rounding = rounding % 4;
    op->variant = (uint8_t)(rounding / 4);
    op->flushes = ptx_take(instruction, "ftz");
    op->saturates = ptx_take(instruction, "sat");
    op->mode = ptx_take(instruction, "relu");
    if (from.kind >= PTX_FLOAT)
        op->code = to.kind >= PTX_FLOAT ? float_code(op) : to_integer;
    else if (to.kind < PTX_FLOAT)
        choose_integer_code(op);
}

const struct ptx_form ptx_conversion_forms[] = {
    PTX_FORM("cvt", PTX_INTEGERS | PTX_FLOATS, decode_conversion),
    {0},
};
