// What the math functions share: a double's fields, error reports, kernels, and the other types.
#ifndef LIBC_MATH_INTERNAL_H
#define LIBC_MATH_INTERNAL_H

#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "libc/math/coefficients.h"
#include "libc/math/wide.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

// Below this, x - x^3/6 and its like round to x.
static const double negligible_square = 0x1p-27;

static inline double magnitude(double x) {
    return __builtin_fabs(x);
}

static inline double with_sign_of(double x, double sign) {
    return __builtin_copysign(x, sign);
}

static inline double nearest_integer(double x) {
    return __builtin_elementwise_roundeven(x);
}

static inline bool is_integer(double x) {
    return x == __builtin_elementwise_trunc(x);
}

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits) {
    double x;
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
}

static inline double power_of_two(int exponent) {
    return from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

// The floor of log2 |x|, for finite x other than 0.
static inline int exponent_of(double x) {
    int shift = magnitude(x) < __DBL_MIN__ ? FRACTION_BITS : 0;
    uint64_t bits = bits_of(magnitude(x) * power_of_two(shift));
    return (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS - shift;
}

// x * 2^exponent for |exponent| up to 2044. It rounds only once if x or the result is near 1.
static inline double shifted(double x, int exponent) {
    int half = exponent / 2;
    return x * power_of_two(half) * power_of_two(exponent - half);
}

static inline double domain_error(void) {
    errno = EDOM;
    return (double)NAN;
}

static inline double range_error(double result) {
    errno = ERANGE;
    return result;
}

// For a result whose true value is finite and not 0.
static inline double range_checked(double result) {
    return result == 0 || isinf(result) ? range_error(result) : result;
}

static inline float narrowed(double x) {
    float result = (float)x;
    if ((result == 0 || isinf(result)) && (double)result != x)
        errno = ERANGE;
    return result;
}

// The natural logarithm of a finite x above 0, to about 68 bits.
Wide __lanec_log(Wide x);

// factor * e^x, rounded, with ERANGE where that overflows or vanishes. x may be infinite.
double __lanec_times_exp(Wide factor, Wide x);

// e^x for |x| below 700. Near x = 0 it is e^x - 1 that is good to 57 bits.
Wide __lanec_exp(Wide x);

// log |gamma(x)| for |x| below 2^1000 and away from the poles, with an error below 2^-56 wherever
// gamma itself is in range. The relative error is small too, except near the zeros.
Wide __lanec_log_gamma(double x);

static inline bool gamma_is_negative(double x) {
    return x < 0 && !is_integer(__builtin_elementwise_floor(x) / 2);
}

// A float function rounds the double one's result, and long double is double.
#define UNARY_VARIANTS(name)                                                                       \
    float name##f(float x) {                                                                       \
        return narrowed(name((double)x));                                                          \
    }                                                                                              \
    long double name##l(long double x) {                                                           \
        return (long double)name((double)x);                                                       \
    }

#define BINARY_VARIANTS(name)                                                                      \
    float name##f(float x, float y) {                                                              \
        return narrowed(name((double)x, (double)y));                                               \
    }                                                                                              \
    long double name##l(long double x, long double y) {                                            \
        return (long double)name((double)x, (double)y);                                            \
    }

// Expands DEFINE(type, suffix) for each floating type, where a function works in its own.
#define FOR_EACH_TYPE(DEFINE) DEFINE(float, f) DEFINE(double, ) DEFINE(long double, l)

#endif
