#include "libc/math/internal.h"

typedef struct {
    Wide significand;
    int exponent;
} Scaled;

// e^x = 2^k e^r, where r = x - k ln 2 is at most ln 2 / 2.
__attribute__((noinline)) static Scaled scaled_exp(Wide x) {
    double k = nearest_integer(x.hi * log2_e.hi);
    Wide r = exact_sum(fused(-k, ln_2.hi, x.hi), fused(-k, ln_2.lo, x.lo));
    Wide excess = wide_multiply(r, evaluate(&expm1_ratio, r));
    Wide sum = ordered_sum(1, excess.hi);
    return (Scaled){{sum.hi, sum.lo + excess.lo}, (int)k};
}

Wide __lanec_exp(Wide x) {
    Scaled power = scaled_exp(x);
    return wide_scale(power.significand, power_of_two(power.exponent));
}

double __lanec_times_exp(Wide factor, Wide x) {
    const double far_out_of_range = 1000;
    if (magnitude(x.hi) > far_out_of_range)
        x = widen(with_sign_of(far_out_of_range, x.hi));
    Scaled power = scaled_exp(x);
    double significand = rounded(wide_multiply(factor, power.significand));
    return range_checked(shifted(significand, power.exponent));
}

static double exponential(double x, Wide log_of_base) {
    if (!isfinite(x))
        return x < 0 ? 0 : x;
    return __lanec_times_exp(widen(1), wide_times(log_of_base, x));
}

double exp(double x) {
    return exponential(x, widen(1));
}
UNARY_VARIANTS(exp)

double exp2(double x) {
    return exponential(x, ln_2);
}
UNARY_VARIANTS(exp2)

double exp10(double x) {
    return exponential(x, ln_10);
}
UNARY_VARIANTS(exp10)

double expm1(double x) {
    const double one_is_negligible = 50;
    if (magnitude(x) < 0x1p-30)
        return x == 0 ? x : fused(x, x / 2, x);
    if (x < -one_is_negligible)
        return -1;
    if (x < one_is_negligible)
        return rounded(wide_add(__lanec_exp(widen(x)), widen(-1)));
    return exp(x);
}
UNARY_VARIANTS(expm1)
