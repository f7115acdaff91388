// Division is a Newton iteration that the compiler spells out. div_scale moves its operands away
// from the ends of the range, div_fmas does its last step and scales back, and div_fixup supplies
// the special cases.
#include "loader/sim/amdgpu/instructions/define.h"

#include <float.h>
#include <math.h>

struct format {
    f64 smallest_normal;
    int precision;
    int scale;   // the power of two by which operands are moved
    int far_gap; // between exponents, beyond which the quotient may overflow
};

static const struct format format_f32 = {FLT_MIN, FLT_MANT_DIG, 64, 96};
static const struct format format_f64 = {DBL_MIN, DBL_MANT_DIG, 128, 768};

// The powers of two to apply. If they differ, the quotient must be scaled back.
struct scaling {
    int denominator, numerator;
};

static int biased_exponent(const struct format *format, f64 value) {
    if (fabs(value) < format->smallest_normal)
        return 0;
    int bias = 1 - ilogb(format->smallest_normal);
    return isfinite(value) ? ilogb(value) + bias : 2 * bias + 1;
}

static struct scaling choose_scaling(const struct format *format, f64 denominator, f64 numerator) {
    int scale = format->scale, numerator_exponent = biased_exponent(format, numerator);
    bool tiny_quotient = fabs(numerator / denominator) < format->smallest_normal;
    if (numerator_exponent - biased_exponent(format, denominator) >= format->far_gap)
        return (struct scaling){scale, 0};
    if (fabs(denominator) < format->smallest_normal)
        return (struct scaling){scale, scale};
    if (fabs(denominator) > 1 / format->smallest_normal)
        return (struct scaling){-scale, tiny_quotient ? 0 : -scale};
    if (tiny_quotient)
        return (struct scaling){0, scale};
    if (numerator_exponent <= format->precision)
        return (struct scaling){scale, scale};
    return (struct scaling){0, 0};
}

static f64 scaled(const struct format *format, f64 operand, f64 denominator, f64 numerator) {
    if (denominator == 0 || numerator == 0)
        return NAN;
    struct scaling scaling = choose_scaling(format, denominator, numerator);
    return ldexp(operand, operand == denominator ? scaling.denominator : scaling.numerator);
}

static bool needs_scaling_back(const struct format *format, f64 denominator, f64 numerator) {
    struct scaling scaling = choose_scaling(format, denominator, numerator);
    return denominator != 0 && numerator != 0 && scaling.denominator != scaling.numerator;
}

// Wide enough that a subnormal quotient is in effect rounded once.
#if LDBL_MANT_DIG >= 113
typedef long double f128;
#else
typedef __float128 f128;
#endif

// The last step is `a * b + estimate`, which gives `rounded` at the operands' own precision.
static f128 scaled_back(const struct format *format, f64 a, f64 b, f64 estimate, f64 rounded) {
    if (fabs(estimate) >= 2)
        return ldexp(rounded, format->scale);
    return ((f128)a * b + estimate) * ldexp(1, -format->scale);
}

static f64 fixed_up(f64 quotient, f64 denominator, f64 numerator) {
    bool special =
        !isfinite(denominator) || !isfinite(numerator) || denominator == 0 || numerator == 0;
    f64 plain = numerator / denominator;
    if (special)
        return plain;
    // The iteration itself went out of range.
    if (!isfinite(quotient))
        return copysign(fabs(plain) < 1 ? 0 : INFINITY, plain);
    return copysign(quotient, plain);
}

#define DIVISION(T, fused_multiply_add)                                                            \
    VECTOR_CARRY(v_div_scale_##T, T, T, T, T, scaled(&format_##T, a, b, c),                        \
                 needs_scaling_back(&format_##T, b, c));                                           \
    VECTOR(v_div_fmas_##T, T, T, T, T,                                                             \
           read_mask(wave, REGISTER_VCC) >> lane & 1                                               \
               ? (T)scaled_back(&format_##T, a, b, c, fused_multiply_add(a, b, c))                 \
               : fused_multiply_add(a, b, c));                                                     \
    VECTOR(v_div_fixup_##T, T, T, T, T, fixed_up(a, b, c))

DIVISION(f32, fmaf);
DIVISION(f64, fma);
VECTOR(v_div_fixup_f16, f16, f16, f16, f16, fixed_up(a, b, c));
