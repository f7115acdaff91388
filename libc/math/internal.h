// What the math functions share: their tables, error reports, and long double.
#ifndef LIBC_MATH_INTERNAL_H
#define LIBC_MATH_INTERNAL_H

#include <errno.h>
#include <math.h>

#include "libc/math/wide.h"

#ifdef MATH_FLOAT
#include "libc/math/float_tables.h"
#else
#include "libc/math/double_tables.h"
#endif

// Below this, x - x^3/6 and its like round to x.
static const real negligible_square = BY_TYPE(0x1p-12F, 0x1p-27);
// Below this, x is lost beside 1 with bits to spare.
static const real negligible = BY_TYPE(0x1p-30F, 0x1p-60);

KERNEL real domain_error(void) {
    errno = EDOM;
    return (real)NAN;
}

KERNEL real range_error(real result) {
    errno = ERANGE;
    return result;
}

// For a result whose true value is finite and not 0.
KERNEL real range_checked(real result) {
    real_bits bits = bits_of(magnitude(result));
    return bits == 0 || bits == bits_of(infinity) ? range_error(result) : result;
}

// The natural logarithm of a finite x above 0, to about 11 bits more than a real has.
struct wide NAME(__lanec_log)(struct wide x);

// factor * e^x, rounded, with ERANGE where that overflows or vanishes. x may be infinite. The
// factor is between 2^-10 and 2 in magnitude.
real NAME(__lanec_times_exp)(struct wide factor, struct wide x);

// long double is double, so its functions are defined with those of double.
#ifdef MATH_FLOAT
#define WITH_DOUBLE(...)
#else
#define WITH_DOUBLE(...) __VA_ARGS__
#endif

#define UNARY_LONG_DOUBLE(name)                                                                    \
    WITH_DOUBLE(long double name##l(long double x) { return (long double)name((double)x); })

#define BINARY_LONG_DOUBLE(name)                                                                   \
    WITH_DOUBLE(long double name##l(long double x, long double y) {                                \
        return (long double)name((double)x, (double)y);                                            \
    })

// Expands DEFINE(type, suffix) for each type that this compilation serves.
#ifdef MATH_FLOAT
#define FOR_EACH_TYPE(DEFINE) DEFINE(float, f)
#else
#define FOR_EACH_TYPE(DEFINE) DEFINE(double, ) DEFINE(long double, l)
#endif

#endif
