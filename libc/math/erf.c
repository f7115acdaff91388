#include "libc/math/internal.h"

// For |x| up to 1.
__attribute__((noinline)) static Wide erf_over_x(double x) {
    return evaluate(&erf_ratio, exact_product(x, x));
}

// (1 + 2x) e^(x^2) erfc(x) is nearly constant, and smooth in (x - 4) / (x + 4) from 1 to infinity.
__attribute__((noinline)) static Wide erfc_over_gaussian(double x) {
    Wide t = wide_divide(exact_sum(x, -4), exact_sum(x, 4));
    return wide_divide(evaluate(&erfc_envelope, t), exact_sum(2 * x, 1));
}

// whole - erfc(x), for x of at least 1.
static double less_erfc(double whole, double x) {
    const double erfc_is_negligible = 6;
    if (x > erfc_is_negligible)
        return whole;
    Wide tail = wide_multiply(erfc_over_gaussian(x), __lanec_exp(exact_product(-x, x)));
    return rounded(wide_subtract(widen(whole), tail));
}

double erf(double x) {
    if (magnitude(x) >= 1)
        return with_sign_of(less_erfc(1, magnitude(x)), x);
    Wide ratio = erf_over_x(x);
    return with_sign_of(fused(x, ratio.hi, x * ratio.lo), x);
}
UNARY_VARIANTS(erf)

double erfc(double x) {
    const double underflows = 27.5;
    if (x > underflows)
        return isinf(x) ? 0 : range_error(0);
    if (x >= 1)
        return __lanec_times_exp(erfc_over_gaussian(x), exact_product(-x, x));
    if (x <= -1)
        return less_erfc(2, -x);
    return rounded(wide_add(widen(1), wide_times(erf_over_x(x), -x)));
}
UNARY_VARIANTS(erfc)
