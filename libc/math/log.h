// With x = 2^k m and m near 1, log x = k ln 2 - log c + log(1 + r), where r = m c - 1. A table
// gives a c near 1 / m, and so short that r is exact.
#ifndef LIBC_MATH_LOG_H
#define LIBC_MATH_LOG_H

#include "libc/math/internal.h"

struct log_parts {
    struct wide whole; // k ln 2 - log c. Its high half is exact, since both terms are short.
    real r;
    real slope; // of r in x; unless x is so large that this would be subnormal, and no matter
};

// The parts of log(x 2^shift), for a positive normal x. Any other x gives nonsense, safely.
KERNEL struct log_parts split_for_log(real x, int shift) {
    enum { ROW_SHIFT = HIGH_FRACTION_BITS - LOG_ROW_BITS };
    uint32_t offset = high_word(x) - (high_word(first_log_centre) - (1 << ROW_SHIFT) / 2);
    int k = (int32_t)offset >> HIGH_FRACTION_BITS, most = EXPONENT_BIAS - 2;
    const struct log_row *row = &log_rows[offset >> ROW_SHIFT & ((1 << LOG_ROW_BITS) - 1)];
    real twos = (real)(k + shift);
    return (struct log_parts){{fused(twos, short_ln_2.hi, row->minus_log.hi),
                               fused(twos, short_ln_2.lo, row->minus_log.lo)},
                              fused(rescaled(x, -k), row->c, -1),
                              rescaled(row->c, -(k < most ? k : most))};
}

// Loose, and good to 4 bits more than a real has.
KERNEL struct wide log_from(struct log_parts parts) {
    struct wide sum = ordered_sum(parts.whole.hi, parts.r);
    real tail = POLYNOMIAL(log_series, parts.r);
    return (struct wide){sum.hi, fused(parts.r * parts.r, tail, sum.lo + parts.whole.lo)};
}

// Tight, and good to 11 bits more than a real has, so that it can be multiplied up.
KERNEL struct wide precise_log_from(struct log_parts parts) {
    struct wide first = ordered_sum(parts.whole.hi, parts.r);
    struct wide square = exact_product(parts.r, parts.r * -0.5F);
    struct wide second = ordered_sum(first.hi, square.hi);
    real errors = (first.lo + second.lo + square.lo) + parts.whole.lo;
    real tail = POLYNOMIAL(precise_log_series, parts.r);
    return ordered_sum(second.hi, fused(parts.r * square.hi, tail, errors));
}

// log(x 2^shift), rounded, for a positive normal x that is not within negligible_square of 1.
KERNEL real rounded_log(struct wide x, int shift) {
    struct log_parts parts = split_for_log(x.hi, shift);
    real change = x.lo * parts.slope;
    parts.whole.lo += fused(-change, parts.r, change);
    return rounded(log_from(parts));
}

// For an x that is not finite, or not above 0.
KERNEL real log_of_special(real x) {
    if (x == 0)
        return range_error(-infinity);
    return x < 0 ? domain_error() : x;
}

#endif
