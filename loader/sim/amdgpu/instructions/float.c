// The vector ALU's floating-point arithmetic. A double holds every operand exactly, so helpers
// work in double for all three sizes. Where hardware approximates, these round correctly.
#include "loader/sim/amdgpu/instructions/define.h"

#include <float.h>
#include <math.h>

// Unlike fmin, it puts -0 below +0.
static f64 lesser(f64 a, f64 b) {
    return isnan(b) || a < b || (a == b && signbit(a)) ? a : b;
}

static f64 greater(f64 a, f64 b) {
    return -lesser(-a, -b);
}

static f64 median(f64 a, f64 b, f64 c) {
    if (isnan(a) || isnan(b) || isnan(c))
        return lesser(lesser(a, b), c);
    return greater(lesser(a, b), lesser(greater(a, b), c));
}

static f64 round_to_even(f64 value) {
    return fabs(value - trunc(value)) == 0.5 ? 2 * round(value / 2) : round(value);
}

static f64 fraction(f64 value, f64 largest_below_one) {
    f64 above_floor = value - floor(value);
    return above_floor > largest_below_one ? largest_below_one : above_floor;
}

static f64 mantissa(f64 value) {
    int exponent;
    return frexp(value, &exponent);
}

static i32 exponent_of(f64 value) {
    return isfinite(value) && value != 0 ? ilogb(value) + 1 : 0;
}

static f64 flushed(f64 value, f64 smallest_normal) {
    return fabs(value) < smallest_normal ? copysign(0, value) : value;
}

static f64 reciprocal(f64 value) {
    return 1 / value;
}

static f64 reciprocal_root(f64 value) {
    return 1 / sqrt(value);
}

static f64 sine_of_turns(f64 turns) {
    f64 near_zero = remainder(turns, 1);
    if (fabs(near_zero) > 0.25)
        near_zero = copysign(0.5, near_zero) - near_zero;
    return sin(2 * M_PI * near_zero);
}

static f64 cosine_of_turns(f64 turns) {
    return sine_of_turns(0.25 - fabs(remainder(turns, 1)));
}

// A quiet NaN counts as missing, but a signalling one spreads.
#define SIGNALS (__builtin_issignaling(a) || __builtin_issignaling(b))

#define ARITHMETIC(T, Exponent, smallest_normal, largest_below_one)                                \
    VECTOR(v_add_##T, T, T, T, none, a + b);                                                       \
    VECTOR(v_mul_##T, T, T, T, none, (a * b));                                                     \
    VECTOR(v_min_##T, T, T, T, none, SIGNALS ? a + b : lesser(a, b));                              \
    VECTOR(v_max_##T, T, T, T, none, SIGNALS ? a + b : greater(a, b));                             \
    VECTOR(v_floor_##T, T, T, none, none, floor(a));                                               \
    VECTOR(v_ceil_##T, T, T, none, none, ceil(a));                                                 \
    VECTOR(v_trunc_##T, T, T, none, none, trunc(a));                                               \
    VECTOR(v_rndne_##T, T, T, none, none, round_to_even(a));                                       \
    VECTOR(v_fract_##T, T, T, none, none, fraction(a, largest_below_one));                         \
    VECTOR(v_frexp_mant_##T, T, T, none, none, mantissa(a));                                       \
    VECTOR(v_frexp_exp_##Exponent##_##T, Exponent, T, none, none, exponent_of(a));                 \
    VECTOR(clamp_##T, T, T, none, none, a > 0 ? lesser(a, 1) : 0);                                 \
    VECTOR(flush_##T, T, T, none, none, flushed(a, smallest_normal))

ARITHMETIC(f16, i16, 0x1p-14, 1 - 0x1p-11);
ARITHMETIC(f32, i32, FLT_MIN, 1 - 0x1p-24);
ARITHMETIC(f64, i32, DBL_MIN, 1 - 0x1p-53);

#define NARROW_ARITHMETIC(T)                                                                       \
    VECTOR(v_sub_##T, T, T, T, none, a - b);                                                       \
    VECTOR(v_subrev_##T, T, T, T, none, b - a);                                                    \
    VECTOR(v_min3_##T, T, T, T, T, lesser(lesser(a, b), c));                                       \
    VECTOR(v_max3_##T, T, T, T, T, greater(greater(a, b), c));                                     \
    VECTOR(v_minmax_##T, T, T, T, T, greater(lesser(a, b), c));                                    \
    VECTOR(v_maxmin_##T, T, T, T, T, lesser(greater(a, b), c));                                    \
    VECTOR(v_med3_##T, T, T, T, T, median(a, b, c))

NARROW_ARITHMETIC(f16);
NARROW_ARITHMETIC(f32);

VECTOR(v_fma_f16, f16, f16, f16, f16, fma(a, b, c));
VECTOR(v_fma_f32, f32, f32, f32, f32, fmaf(a, b, c));
VECTOR(v_fma_f64, f64, f64, f64, f64, fma(a, b, c));
VECTOR(v_mad_f16, f16, f16, f16, f16, (f16)(a * b) + c);
VECTOR(v_mul_dx9_zero_f32, f32, f32, f32, none, a == 0 || b == 0 ? 0 : a * b);
VECTOR(v_fma_dx9_zero_f32, f32, f32, f32, f32, a == 0 || b == 0 ? c : fmaf(a, b, c));
VECTOR(v_ldexp_f16, f16, f16, i16, none, ldexpf(a, b));
VECTOR(v_ldexp_f32, f32, f32, i32, none, ldexpf(a, b));
VECTOR(v_ldexp_f64, f64, f64, i32, none, ldexp(a, b));

static f32 half_at(u32 pair, u32 shift) {
    return __builtin_bit_cast(f16, (u16)(pair >> shift));
}

VECTOR(v_dot2_f32_f16, f32, u32, u32, f32,
       (f64)half_at(a, 0) * half_at(b, 0) + (f64)half_at(a, 16) * half_at(b, 16) + c);

// In single precision these flush subnormals whatever the mode.
#define TRANSCENDENTAL(name, function)                                                             \
    VECTOR(v_##name##_f16, f16, f16, none, none, function(a));                                     \
    VECTOR(v_##name##_f32, f32, f32, none, none, flushed(function(flushed(a, FLT_MIN)), FLT_MIN))

TRANSCENDENTAL(rcp, reciprocal);
TRANSCENDENTAL(rsq, reciprocal_root);
TRANSCENDENTAL(sqrt, sqrt);
TRANSCENDENTAL(exp, exp2);
TRANSCENDENTAL(log, log2);
TRANSCENDENTAL(sin, sine_of_turns);
TRANSCENDENTAL(cos, cosine_of_turns);
VECTOR(v_rcp_iflag_f32, f32, f32, none, none, reciprocal(a));
VECTOR(v_rcp_f64, f64, f64, none, none, reciprocal(a));
VECTOR(v_rsq_f64, f64, f64, none, none, reciprocal_root(a));
VECTOR(v_sqrt_f64, f64, f64, none, none, sqrt(a));
