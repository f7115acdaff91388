// Each source of the math library is compiled twice: with `real` as double, and under -DMATH_FLOAT
// as float. So a float function never computes in double, which many GPUs do 64 times slower. For
// the same reason, tests of a number's size or sign look at its bits.
#ifndef LIBC_MATH_REAL_H
#define LIBC_MATH_REAL_H

#include <stdbool.h>
#include <stdint.h>

// Error terms are exact only if each operation rounds where it is written. That also makes the
// results the same on every target.
#pragma STDC FP_CONTRACT OFF

#ifdef MATH_FLOAT
#pragma clang diagnostic error "-Wdouble-promotion"
typedef float real;
typedef uint32_t real_bits;
#define NAME(name) name##f
#define BY_TYPE(for_float, for_double) (for_float)
#else
typedef double real;
typedef uint64_t real_bits;
#define NAME(name) name
#define BY_TYPE(for_float, for_double) (for_double)
#endif

// For the steps of a function's ordinary path, whose constants must fold.
#define KERNEL __attribute__((always_inline, unused)) static inline
// For the functions that loops are made of. A call costs them a third more, so the link should
// inline them.
#define COMMON inline
// For what ordinary arguments never reach.
#define RARE __attribute__((noinline, cold)) static

enum {
    REAL_BITS = 8 * sizeof(real),
    FRACTION_BITS = BY_TYPE(23, 52),
    EXPONENT_BIAS = BY_TYPE(127, 1023),
    HIGH_FRACTION_BITS = FRACTION_BITS - (REAL_BITS - 32), // those in the high word
};

static const real infinity = (real)__builtin_inff();
static const real least_normal = BY_TYPE(__FLT_MIN__, __DBL_MIN__);

KERNEL real_bits bits_of(real x) {
    return __builtin_bit_cast(real_bits, x);
}

KERNEL real from_bits(real_bits bits) {
    return __builtin_bit_cast(real, bits);
}

// The sign, the exponent and the start of the fraction.
KERNEL uint32_t high_word(real x) {
    return (uint32_t)(bits_of(x) >> (REAL_BITS - 32));
}

KERNEL real from_high_word(uint32_t word) {
    return from_bits((real_bits)word << (REAL_BITS - 32));
}

KERNEL uint32_t unsigned_high_word(real x) {
    return high_word(x) & INT32_MAX;
}

// The elementwise builtins are always instructions, never calls back into this library.
KERNEL real fused(real a, real b, real c) {
    return __builtin_elementwise_fma(a, b, c);
}

KERNEL real magnitude(real x) {
    return __builtin_elementwise_abs(x);
}

KERNEL real with_sign_of(real x, real sign) {
    return __builtin_elementwise_copysign(x, sign);
}

KERNEL real nearest_integer(real x) {
    return __builtin_elementwise_roundeven(x);
}

KERNEL bool is_integer(real x) {
    return x == __builtin_elementwise_trunc(x);
}

KERNEL bool has_minus_sign(real x) {
    return high_word(x) >> 31;
}

KERNEL real negated_if(bool condition, real x) {
    return from_bits(bits_of(x) ^ (real_bits)condition << (REAL_BITS - 1));
}

// These three are false for a NaN. Only the high word of a limit counts.
KERNEL bool is_smaller(real x, real limit) {
    return unsigned_high_word(x) < high_word(limit);
}

KERNEL bool is_between(real x, real least, real limit) {
    return high_word(x) - high_word(least) < high_word(limit) - high_word(least);
}

KERNEL bool is_positive_normal(real x) {
    return is_between(x, least_normal, infinity);
}

// Neither is a NaN or has a minus sign.
KERNEL bool exceeds(real x, real y) {
    return bits_of(x) > bits_of(y);
}

// x * 2^exponent, where both x and the result are normal.
KERNEL real rescaled(real x, int exponent) {
    return from_bits(bits_of(x) + ((real_bits)exponent << FRACTION_BITS));
}

KERNEL real power_of_two(int exponent) {
    return rescaled(1, exponent);
}

// x * 2^exponent, for |exponent| up to twice that of the least normal number. It rounds only once
// if x or the result is near 1.
KERNEL real shifted(real x, int exponent) {
    int half = exponent >> 1;
    return x * power_of_two(half) * power_of_two(exponent - half);
}

KERNEL int exponent_of_normal(real x) {
    return (int)(unsigned_high_word(x) >> HIGH_FRACTION_BITS) - EXPONENT_BIAS;
}

// The floor of log2 |x|, for finite x other than 0.
KERNEL int exponent_of(real x) {
    int highest_bit = REAL_BITS - 1 - __builtin_clzg(bits_of(magnitude(x)) | 1);
    return is_smaller(x, least_normal) ? highest_bit + 1 - EXPONENT_BIAS - FRACTION_BITS
                                       : exponent_of_normal(x);
}

// Within 5.1% of 1 / x, for a positive normal x below 2^(EXPONENT_BIAS - 2), and finite for 0. The
// bits of a number are nearly its logarithm, and a tenth of a doubling centres their error.
KERNEL real rough_reciprocal(real x) {
    return from_high_word(2 * high_word(1) - (1 << HIGH_FRACTION_BITS) / 10 - high_word(x));
}

// The multiple of 1 / `steps` nearest to a * b, and the low bits of how many steps that is.
struct multiple {
    real value;
    int32_t count;
};

// `steps` is a power of two. Adding a number whose last place is one step does the rounding.
KERNEL struct multiple nearest_multiple(real a, real b, int steps) {
    real rounder = 3 * power_of_two(FRACTION_BITS - 1) / (real)steps, sum = fused(a, b, rounder);
    return (struct multiple){sum - rounder, (int32_t)(bits_of(sum) - bits_of(rounder))};
}

// Horner's rule. The constant term comes first.
KERNEL real horner(const real *coefficient, int terms, real x) {
    real sum = coefficient[terms - 1];
#pragma unroll
    for (int term = terms - 2; term >= 0; term--)
        sum = fused(sum, x, coefficient[term]);
    return sum;
}

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define POLYNOMIAL(coefficients, x) horner(coefficients, COUNT(coefficients), x)

// x + x^3 P(x^2). The sum loses the sign of a zero unless P(0) is positive.
#define ODD_SERIES(coefficients, x) fused((x) * (x) * (x), POLYNOMIAL(coefficients, (x) * (x)), x)

#endif
