#include "libc/math/internal.h"

// With x = 2^k m and m within a factor sqrt 2 of 1, log x = k ln 2 + 2 atanh((m - 1) / (m + 1)).
__attribute__((noinline)) Wide __lanec_log(Wide x) {
    int k = exponent_of(x.hi);
    Wide m = {shifted(x.hi, -k), shifted(x.lo, -k)};
    if (m.hi > M_SQRT2) {
        m = wide_scale(m, 0.5);
        k++;
    }
    Wide sum = exact_sum(m.hi, 1);
    Wide s = wide_divide(exact_sum(m.hi - 1, m.lo), (Wide){sum.hi, sum.lo + m.lo});
    Wide half_log = wide_multiply(s, evaluate(&atanh_ratio, wide_multiply(s, s)));
    return wide_add(wide_times(ln_2, k), wide_scale(half_log, 2));
}

static double logarithm(Wide x, Wide log_of_e) {
    if (x.hi == 0)
        return range_error(-HUGE_VAL);
    if (x.hi < 0)
        return domain_error();
    if (!isfinite(x.hi))
        return x.hi;
    return rounded(wide_multiply(__lanec_log(x), log_of_e));
}

double log(double x) {
    return logarithm(widen(x), widen(1));
}
UNARY_VARIANTS(log)

double log2(double x) {
    return logarithm(widen(x), log2_e);
}
UNARY_VARIANTS(log2)

double log10(double x) {
    return logarithm(widen(x), log10_e);
}
UNARY_VARIANTS(log10)

double log1p(double x) {
    if (magnitude(x) < 0x1p-54)
        return x;
    return logarithm(exact_sum(1, x), widen(1));
}
UNARY_VARIANTS(log1p)
