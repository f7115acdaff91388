// A wide number is the unevaluated sum of two reals. Functions carry one through just those steps
// whose rounding would cost them their last bit, and round once at the end.
#ifndef LIBC_MATH_WIDE_H
#define LIBC_MATH_WIDE_H

#include "libc/math/real.h"

// It is tight if `lo` is about a last place of `hi`, and loose if it may be a few percent of it.
// Operands are tight unless a function says otherwise.
struct wide {
    _Alignas(2 * sizeof(real)) real hi;
    real lo;
};

// Adding -0 changes nothing, so the compiler drops it.
KERNEL struct wide widen(real x) {
    return (struct wide){x, -(real)0};
}

KERNEL real rounded(struct wide x) {
    return x.hi + x.lo;
}

// Exact if the first is the larger, or a multiple of the second's last place.
KERNEL struct wide ordered_sum(real larger, real smaller) {
    real sum = larger + smaller;
    return (struct wide){sum, smaller - (sum - larger)};
}

KERNEL struct wide tightened(struct wide loose) {
    return ordered_sum(loose.hi, loose.lo);
}

KERNEL struct wide exact_sum(real a, real b) {
    real sum = a + b, share_of_b = sum - a;
    return (struct wide){sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

KERNEL struct wide exact_product(real a, real b) {
    real product = a * b;
    return (struct wide){product, fused(a, b, -product)};
}

// a * b + c, where c is 0 or the product is not much larger.
KERNEL struct wide wide_fused(real a, real b, real c) {
    real sum = fused(a, b, c);
    return (struct wide){sum, fused(a, b, c - sum)};
}

// The sum of two loose numbers in the order that ordered_sum asks for, rounded.
KERNEL real rounded_sum(struct wide larger, struct wide smaller) {
    struct wide sum = ordered_sum(larger.hi, smaller.hi);
    return sum.hi + (sum.lo + (larger.lo + smaller.lo));
}

KERNEL real rounded_product(struct wide loose, struct wide tight) {
    return fused(loose.hi, tight.hi, fused(loose.lo, tight.hi, loose.hi * tight.lo));
}

KERNEL struct wide wide_negate(struct wide x) {
    return (struct wide){-x.hi, -x.lo};
}

KERNEL struct wide wide_abs(struct wide x) {
    return has_minus_sign(x.hi) ? wide_negate(x) : x;
}

// The factor is a power of two, of either sign.
KERNEL struct wide wide_scale(struct wide x, real factor) {
    return (struct wide){x.hi * factor, x.lo * factor};
}

KERNEL struct wide wide_add(struct wide a, struct wide b) {
    struct wide sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

KERNEL struct wide wide_subtract(struct wide a, struct wide b) {
    return wide_add(a, wide_negate(b));
}

// If the product overflows, hi is still the right infinity. One factor may be loose.
KERNEL struct wide wide_multiply(struct wide a, struct wide b) {
    struct wide product = exact_product(a.hi, b.hi);
    return (struct wide){product.hi, fused(a.hi, b.lo, fused(a.lo, b.hi, product.lo))};
}

KERNEL struct wide wide_times(struct wide a, real b) {
    struct wide product = exact_product(a.hi, b);
    return (struct wide){product.hi, fused(a.lo, b, product.lo)};
}

// Division is slow on GPUs, so one reciprocal of b serves both halves. Either may be loose.
KERNEL struct wide divide_by_reciprocal(struct wide a, struct wide b, real reciprocal) {
    real quotient = a.hi * reciprocal;
    real rest = fused(-quotient, b.lo, fused(-quotient, b.hi, a.hi) + a.lo);
    return (struct wide){quotient, rest * reciprocal};
}

// The dividend may be loose.
KERNEL struct wide wide_divide(struct wide a, struct wide b) {
    return divide_by_reciprocal(a, b, 1 / b.hi);
}

// x may be loose, and 0.
KERNEL struct wide wide_sqrt(struct wide x) {
    real root = __builtin_elementwise_sqrt(rounded(x));
    return (struct wide){root, (fused(-root, root, x.hi) + x.lo) / fused(2, root, least_normal)};
}

#endif
