// Floating-point formats. A double holds every value of every one.
#ifndef LOADER_SIM_PTX_FLOATING_H
#define LOADER_SIM_PTX_FLOATING_H

#include "loader/sim/ptx/program.h"

static inline float ptx_single(uint64_t bits) {
    return __builtin_bit_cast(float, (uint32_t)bits);
}

static inline double ptx_double(uint64_t bits) {
    return __builtin_bit_cast(double, bits);
}

// Arithmetic in the narrow formats gives one NaN, whatever went in.
static inline uint64_t ptx_single_bits(float value) {
    return __builtin_isnan(value) ? INT32_MAX : __builtin_bit_cast(uint32_t, value);
}

static inline uint64_t ptx_double_bits(double value) {
    return __builtin_bit_cast(uint64_t, value);
}

double ptx_float_value(uint64_t bits, struct ptx_type type);
uint64_t ptx_float_bits(double value, struct ptx_type type, enum ptx_rounding rounding);
double ptx_round_to_integer(double value, enum ptx_rounding rounding);

// The bits with a subnormal value replaced by zero of its sign.
uint64_t ptx_flush(uint64_t bits, struct ptx_type type);

// A source as the operation sees it, and its result in the destination's type, by .ftz, .sat and
// the rounding mode.
double ptx_float_source(const struct ptx_op *op, uint64_t bits);
uint64_t ptx_float_result(const struct ptx_op *op, double value);

// Evaluates a function of exact values so that ptx_float_result then rounds it only once.
typedef double ptx_arithmetic(double a, double b, double c);
double ptx_evaluate(const struct ptx_op *op, ptx_arithmetic *function, double a, double b,
                    double c);

#endif
