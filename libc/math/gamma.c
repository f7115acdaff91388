// The gamma function, by way of its logarithm. Throughout, x = n + t with a whole n and |t| up to
// 1/2, and R(t) = 1 / gamma(1 + t), which has no poles and so suits a polynomial.
#include "libc/math/internal.h"

__attribute__((noinline)) static Wide reciprocal_gamma(double t) {
    return evaluate(&reciprocal_gamma_near_1, widen(t));
}

// gamma(x + 1) = x gamma(x) leads from 1 + t to x, through factors that are exact.
static Wide by_recurrence(double x) {
    int n = (int)nearest_integer(x);
    double t = x - n;
    Wide product = reciprocal_gamma(t);
    if (n > 0) {
        Wide factorial = widen(1);
        for (int i = 1; i < n; i++)
            factorial = wide_times(factorial, t + i);
        return __lanec_log(wide_divide(factorial, product));
    }
    for (int i = n; i <= 0; i++)
        product = wide_times(product, t + i);
    return wide_negate(__lanec_log(wide_abs(product)));
}

// (x - 1/2) (log x - 1) + (log(2 pi) - 1) / 2 + S(1 / x^2) / x
static Wide by_stirling(double x) {
    Wide reciprocal = wide_divide(widen(1), widen(x));
    Wide series = evaluate(&stirling_series, wide_multiply(reciprocal, reciprocal));
    Wide leading = wide_multiply(exact_sum(x, -0.5), wide_add(__lanec_log(widen(x)), widen(-1)));
    return wide_add(leading, wide_add(stirling_constant, wide_multiply(series, reciprocal)));
}

__attribute__((noinline)) Wide __lanec_log_gamma(double x) {
    const double stirling_holds = 20;
    if (magnitude(x) < stirling_holds)
        return by_recurrence(x);
    Wide mirrored = by_stirling(magnitude(x));
    if (x > 0)
        return mirrored;

    // |gamma(x) gamma(-x)| = pi / |x sin(pi t)|, and sin(pi t) / pi = t R(t) R(-t).
    double t = x - nearest_integer(x);
    Wide sine = wide_times(wide_multiply(reciprocal_gamma(t), reciprocal_gamma(-t)), t);
    return wide_negate(wide_add(mirrored, __lanec_log(wide_abs(wide_times(sine, x)))));
}

double tgamma(double x) {
    const double overflows = 172;
    if (isnan(x) || x == HUGE_VAL)
        return x;
    if (x > overflows)
        return range_error(HUGE_VAL);
    if (x == 0)
        return range_error(with_sign_of(HUGE_VAL, x));
    if (x < 0 && is_integer(x))
        return domain_error();
    if (magnitude(x) < 0x1p-60)
        return range_checked(1 / x);
    return __lanec_times_exp(widen(gamma_is_negative(x) ? -1 : 1), __lanec_log_gamma(x));
}
UNARY_VARIANTS(tgamma)
