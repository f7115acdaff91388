// Double-double arithmetic: a number is the unevaluated sum of two doubles, good to about 104 bits.
// Kernels compute in it and round once, which is what keeps every function within 1 ulp.
#ifndef LIBC_MATH_WIDE_H
#define LIBC_MATH_WIDE_H

// The error terms below are exact only if each operation rounds where it is written. That also
// makes the results the same on every target.
#pragma STDC FP_CONTRACT OFF

typedef struct {
    double hi, lo;
} Wide;

// The elementwise builtins are always instructions, never calls back into this library.
static inline double fused(double a, double b, double c) {
    return __builtin_elementwise_fma(a, b, c);
}

static inline Wide widen(double x) {
    return (Wide){x, 0};
}

static inline double rounded(Wide x) {
    return x.hi + x.lo;
}

static inline Wide ordered_sum(double larger, double smaller) {
    double sum = larger + smaller;
    return (Wide){sum, smaller - (sum - larger)};
}

static inline Wide exact_sum(double a, double b) {
    double sum = a + b;
    double share_of_b = sum - a;
    return (Wide){sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

static inline Wide exact_product(double a, double b) {
    double product = a * b;
    return (Wide){product, fused(a, b, -product)};
}

static inline Wide wide_negate(Wide x) {
    return (Wide){-x.hi, -x.lo};
}

static inline Wide wide_abs(Wide x) {
    return x.hi < 0 ? wide_negate(x) : x;
}

// The factor is a power of two, of either sign.
static inline Wide wide_scale(Wide x, double factor) {
    return (Wide){x.hi * factor, x.lo * factor};
}

static inline Wide wide_add(Wide a, Wide b) {
    Wide sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

static inline Wide wide_subtract(Wide a, Wide b) {
    return wide_add(a, wide_negate(b));
}

// If the product overflows, hi is still the right infinity.
static inline Wide wide_multiply(Wide a, Wide b) {
    Wide product = exact_product(a.hi, b.hi);
    return (Wide){product.hi, fused(a.hi, b.lo, fused(a.lo, b.hi, product.lo))};
}

static inline Wide wide_times(Wide a, double b) {
    Wide product = exact_product(a.hi, b);
    return (Wide){product.hi, fused(a.lo, b, product.lo)};
}

// Division is slow on GPUs, so one reciprocal serves both halves.
static inline Wide wide_divide(Wide a, Wide b) {
    double reciprocal = 1 / b.hi;
    double quotient = a.hi * reciprocal;
    double rest = fused(-quotient, b.lo, fused(-quotient, b.hi, a.hi) + a.lo);
    return (Wide){quotient, rest * reciprocal};
}

static inline Wide wide_sqrt(Wide x) {
    double root = __builtin_elementwise_sqrt(x.hi);
    return (Wide){root, root == 0 ? 0 : (fused(-root, root, x.hi) + x.lo) / (2 * root)};
}

typedef struct {
    int terms;
    int wide_terms; // The leading terms, which are too large to be summed in doubles.
    Wide coefficient[];
} Polynomial;

// Horner's rule, for polynomials whose terms shrink from each to the next.
__attribute__((always_inline)) static inline Wide evaluate(const Polynomial *polynomial, Wide x) {
    const Wide *coefficient = polynomial->coefficient;
    int term = polynomial->terms - 1;
    Wide sum = widen(coefficient[term--].hi);
    for (; term >= polynomial->wide_terms; term--)
        sum.hi = fused(sum.hi, x.hi, coefficient[term].hi);
    for (; term >= 0; term--) {
        Wide rest = wide_multiply(sum, x);
        sum = ordered_sum(coefficient[term].hi, rest.hi);
        sum.lo += rest.lo + coefficient[term].lo;
    }
    return sum;
}

#endif
