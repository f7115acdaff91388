#include "libc/math/internal.h"

// Beyond this, e^-x is lost beside e^x.
static const double one_sided = 25;

// (e^x + sign e^-x) / 2, for x of at least 0.
static double half_sum_of_exponentials(double x, double sign) {
    if (!isfinite(x))
        return x;
    if (x > one_sided)
        return __lanec_times_exp(widen(0.5), widen(x));
    Wide growing = __lanec_exp(widen(x));
    return rounded(wide_add(growing, wide_divide(widen(sign), growing))) / 2;
}

double sinh(double x) {
    if (magnitude(x) < negligible_square)
        return x;
    return with_sign_of(half_sum_of_exponentials(magnitude(x), -1), x);
}
UNARY_VARIANTS(sinh)

double cosh(double x) {
    return half_sum_of_exponentials(magnitude(x), 1);
}
UNARY_VARIANTS(cosh)

double tanh(double x) {
    if (magnitude(x) < negligible_square || isnan(x))
        return x;
    if (magnitude(x) > one_sided)
        return with_sign_of(1, x);
    Wide square = __lanec_exp(widen(2 * magnitude(x)));
    Wide ratio = wide_divide(wide_add(square, widen(-1)), wide_add(square, widen(1)));
    return with_sign_of(rounded(ratio), x);
}
UNARY_VARIANTS(tanh)

// log(x + sqrt(x^2 + offset)), for x above 0 and an offset of 1 or -1.
static double inverse_hyperbolic(double x, double offset) {
    const double offset_is_negligible = 0x1p32;
    if (!isfinite(x))
        return x;
    if (x > offset_is_negligible)
        return rounded(wide_add(__lanec_log(widen(x)), ln_2));
    Wide root = wide_sqrt(wide_add(exact_product(x, x), widen(offset)));
    return rounded(__lanec_log(wide_add(root, widen(x))));
}

double asinh(double x) {
    if (magnitude(x) < negligible_square)
        return x;
    return with_sign_of(inverse_hyperbolic(magnitude(x), 1), x);
}
UNARY_VARIANTS(asinh)

double acosh(double x) {
    return x < 1 ? domain_error() : inverse_hyperbolic(x, -1);
}
UNARY_VARIANTS(acosh)

double atanh(double x) {
    if (magnitude(x) < negligible_square || isnan(x))
        return x;
    if (magnitude(x) >= 1)
        return magnitude(x) > 1 ? domain_error() : range_error(x * HUGE_VAL);
    return rounded(__lanec_log(wide_divide(exact_sum(1, x), exact_sum(1, -x)))) / 2;
}
UNARY_VARIANTS(atanh)
