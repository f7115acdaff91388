#include "loader/sim/ptx/floating.h"

#include <fenv.h>
#include <math.h>

struct format {
    int fraction_bits, bias;
    uint64_t sign, infinity;
};

static struct format format_of(struct ptx_type type) {
    int fraction_bits = type.kind == PTX_BFLOAT ? 7
                        : type.bits == 16       ? 10
                        : type.bits == 32       ? 23
                                                : 52;
    uint64_t sign = UINT64_C(1) << (type.bits - 1), exponents = (sign >> fraction_bits) - 1;
    return (struct format){fraction_bits, (int)(exponents / 2), sign, exponents << fraction_bits};
}

double ptx_float_value(uint64_t bits, struct ptx_type type) {
    if (type.bits == 64)
        return ptx_double(bits);
    if (type.bits == 32 || type.kind == PTX_BFLOAT)
        return ptx_single(bits << (32 - type.bits));
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent     ? ldexp(fraction + 1024, exponent - 25)
                                      : ldexp(fraction, -24);
    return bits & 0x8000 ? -magnitude : magnitude;
}

double ptx_round_to_integer(double value, enum ptx_rounding rounding) {
    static double (*const functions[])(double) = {rint, trunc, floor, ceil};
    return functions[rounding](value);
}

uint64_t ptx_float_bits(double value, struct ptx_type type, enum ptx_rounding rounding) {
    if (type.bits == 64)
        return ptx_double_bits(value);
    struct format format = format_of(type);
    uint64_t sign = signbit(value) ? format.sign : 0;
    if (isnan(value))
        return format.sign - 1;
    if (isinf(value) || value == 0)
        return sign | (value == 0 ? 0 : format.infinity);
    int exponent = ilogb(value) < 1 - format.bias ? 1 - format.bias : ilogb(value);
    double units = ptx_round_to_integer(ldexp(value, format.fraction_bits - exponent), rounding);
    // The leading bit of `units` adds one to the exponent field, and a carry adds another.
    uint64_t bits =
        ((uint64_t)(exponent + format.bias - 1) << format.fraction_bits) + (uint64_t)fabs(units);
    if (bits < format.infinity)
        return sign | bits;
    bool reaches_infinity = rounding == PTX_NEAREST || rounding == (sign ? PTX_DOWN : PTX_UP);
    return sign | (format.infinity - !reaches_infinity);
}

uint64_t ptx_flush(uint64_t bits, struct ptx_type type) {
    struct format format = format_of(type);
    return bits & format.infinity ? bits : bits & format.sign;
}

// In a conversion .ftz is about the single-precision side alone.
static bool flushes(const struct ptx_op *op, struct ptx_type type) {
    return op->flushes && (type.bits == 32 || (op->type.bits == op->source_type.bits));
}

double ptx_float_source(const struct ptx_op *op, uint64_t bits) {
    struct ptx_type type = op->source_type;
    return ptx_float_value(flushes(op, type) ? ptx_flush(bits, type) : bits, type);
}

uint64_t ptx_float_result(const struct ptx_op *op, double value) {
    if (op->saturates)
        value = value > 1 ? 1 : value > 0 ? value : 0;
    uint64_t bits = ptx_float_bits(value, op->type, op->rounding);
    return flushes(op, op->type) ? ptx_flush(bits, op->type) : bits;
}

static double evaluate_rounded(ptx_arithmetic *function, enum ptx_rounding rounding, double a,
                               double b, double c) {
#pragma STDC FENV_ACCESS ON
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    fesetround(modes[rounding]);
    double result = function(a, b, c);
    fesetround(FE_TONEAREST);
    return result;
}

// For a narrower format an inexact result is made odd, which a second rounding cannot spoil.
double ptx_evaluate(const struct ptx_op *op, ptx_arithmetic *function, double a, double b,
                    double c) {
    if (op->type.bits == 64)
        return evaluate_rounded(function, op->rounding, a, b, c);
    double below = evaluate_rounded(function, PTX_DOWN, a, b, c);
    double above = evaluate_rounded(function, PTX_UP, a, b, c);
    if (below == above)
        return op->rounding == PTX_DOWN ? below : above; // they may be zeros of different signs
    return ptx_double_bits(below) & 1 ? below : above;
}
