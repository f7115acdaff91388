// log |gamma|, in the terms of gamma.c. It has zeros at 1, at 2, and one in each half unit below
// -2. Near such a zero z, the quotient gamma(z) / gamma(x) is built from factors 1 + e, and only
// the excesses e are stored. Each is a multiple of x - z, so nothing cancels however close x comes.
#include "libc/math/internal.h"

int signgam;

// (1 + a) (1 + b) - 1
static Wide compounded(Wide a, Wide b) {
    return wide_add(wide_add(a, b), wide_multiply(a, b));
}

// R(t) / R(zero) - 1, over t - zero: Horner's rule gives R(zero) and the divided difference at
// once.
static Wide relative_slope(double t, Wide zero) {
    Wide value = widen(0), slope = widen(0);
#pragma nounroll
    for (int term = reciprocal_gamma_near_1.terms - 1; term >= 0; term--) {
        slope = wide_add(wide_times(slope, t), value);
        value = wide_add(wide_multiply(value, zero), reciprocal_gamma_near_1.coefficient[term]);
    }
    return wide_divide(slope, value);
}

// The zero lies at n + zero.
static double near_zero(double x, Wide zero) {
    int n = (int)round(x);
    double t = x - n;
    Wide distance = wide_subtract(widen(t), zero);
    Wide excess = wide_multiply(relative_slope(t, zero), distance);
    for (int i = n; i <= 0; i++)
        excess = compounded(excess, wide_divide(distance, wide_add(zero, widen(i))));
    if (n == 2)
        excess = compounded(excess, wide_divide(widen(-t), exact_sum(1, t)));
    Wide quotient = exact_sum(1, excess.hi);
    return 0 - rounded(wide_add(__lanec_log(quotient), widen(excess.lo / quotient.hi)));
}

__attribute__((noinline)) static double log_gamma(double x, int *sign) {
    *sign = 1;
    if (!isfinite(x))
        return magnitude(x);
    if (x <= 0 && is_integer(x)) {
        *sign = x == 0 && signbit(x) ? -1 : 1;
        return range_error(HUGE_VAL);
    }
    *sign = gamma_is_negative(x) ? -1 : 1;
    if (magnitude(x) < 0x1p-60)
        return -rounded(__lanec_log(widen(magnitude(x))));
    if (x > 0x1p100) { // x (log x - 1), scaled so that only the last step can overflow.
        Wide scaled = wide_times(wide_add(__lanec_log(widen(x)), widen(-1)), x * 0x1p-10);
        return range_checked(rounded(scaled) * 0x1p10);
    }

    double result = rounded(__lanec_log_gamma(x));
    if (magnitude(result) > 0x1p-5)
        return result;
    if (x > 0)
        return near_zero(x, widen(0));
    // Below the last zero in the table, no double comes this close to one.
    return near_zero(x, lgamma_zeros[(int)(-2 * x) - 4]);
}

double lgamma(double x) {
    return log_gamma(x, &signgam);
}
UNARY_VARIANTS(lgamma)

double lgamma_r(double x, int *sign) {
    return log_gamma(x, sign);
}

float lgammaf_r(float x, int *sign) {
    return narrowed(log_gamma((double)x, sign));
}

long double lgammal_r(long double x, int *sign) {
    return (long double)log_gamma((double)x, sign);
}
