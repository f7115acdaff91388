// What tgamma and lgamma share. Below 0, x = n + t with a whole n and |t| up to 1/2, and
// R(t) = 1 / gamma(1 + t), which has no poles and so suits a polynomial.
#ifndef LIBC_MATH_GAMMA_H
#define LIBC_MATH_GAMMA_H

#include "libc/math/log.h"

// log |gamma(x)| below 0 and away from the poles. Wherever gamma itself is in range, the error is
// under an eighth of the last place of 1. The relative error is small too, except near the zeros.
struct wide NAME(__lanec_log_gamma_below_0)(real x);

KERNEL bool gamma_is_negative(real x) {
    return x < 0 && !is_integer(__builtin_elementwise_floor(x) / 2);
}

// log gamma(x) = (x - 1/2) (log x - 1) + (log(2 pi) - 1) / 2 + S(1 / x^2) / x, from 8 on. Loose.
KERNEL struct wide by_stirling(real x) {
    struct wide logarithm = precise_log_from(split_for_log(x, 0));
    logarithm.hi -= 1;
    struct wide lead = wide_multiply(ordered_sum(x, -0.5F), logarithm);
    struct wide sum = ordered_sum(lead.hi, stirling_constant.hi);
    real reciprocal = 1 / x, series = POLYNOMIAL(stirling_series, reciprocal * reciprocal);
    return (struct wide){sum.hi,
                         fused(reciprocal, series, sum.lo + lead.lo + stirling_constant.lo)};
}

#endif
