#include "libc/math/internal.h"

static bool has_exponent(double x) {
    return x != 0 && isfinite(x);
}

static long clamped(long value, long limit) {
    if (value < -limit)
        return -limit;
    return value > limit ? limit : value;
}

static double scaled(double x, long shift) {
    if (!has_exponent(x))
        return x;
    int exponent = exponent_of(x);
    int target = (int)clamped(exponent + clamped(shift, 4000), 2000);
    return range_checked(shifted(shifted(x, -exponent), target));
}

static double fraction(double x, int *exponent) {
    *exponent = has_exponent(x) ? exponent_of(x) + 1 : 0;
    return shifted(x, -*exponent);
}

static int integer_exponent(double x) {
    if (has_exponent(x))
        return exponent_of(x);
    errno = EDOM;
    return isinf(x) ? __INT_MAX__ : FP_ILOGB0;
}

double logb(double x) {
    if (x == 0)
        return range_error(-HUGE_VAL);
    return isfinite(x) ? exponent_of(x) : magnitude(x);
}
UNARY_VARIANTS(logb)

#define DEFINE_SCALING(Type, suffix, converted)                                                    \
    Type ldexp##suffix(Type x, int shift) {                                                        \
        return converted(scaled((double)x, shift));                                                \
    }                                                                                              \
    Type scalbn##suffix(Type x, int shift) {                                                       \
        return converted(scaled((double)x, shift));                                                \
    }                                                                                              \
    Type scalbln##suffix(Type x, long shift) {                                                     \
        return converted(scaled((double)x, shift));                                                \
    }
DEFINE_SCALING(float, f, narrowed)
DEFINE_SCALING(double, , (double))
DEFINE_SCALING(long double, l, (long double))

#define DEFINE_SPLITTING(Type, suffix)                                                             \
    Type frexp##suffix(Type x, int *exponent) {                                                    \
        return (Type)fraction((double)x, exponent);                                                \
    }                                                                                              \
    int ilogb##suffix(Type x) {                                                                    \
        return integer_exponent((double)x);                                                        \
    }
FOR_EACH_TYPE(DEFINE_SPLITTING)
