// Complex multiplication and division, which clang calls for the cases of Annex G: an operand with
// an infinite part is infinite, even if its other part is a NaN.
#include <stdbool.h>

struct parts {
    double real, imaginary;
};

static bool is_infinite(struct parts z) {
    return __builtin_isinf(z.real) || __builtin_isinf(z.imaginary);
}

static bool is_finite(struct parts z) {
    return __builtin_isfinite(z.real) && __builtin_isfinite(z.imaginary);
}

static bool is_wholly_nan(struct parts z) {
    return __builtin_isnan(z.real) && __builtin_isnan(z.imaginary);
}

static double direction_of_part(double part, bool of_infinity) {
    if (of_infinity || __builtin_isnan(part))
        return __builtin_copysign(__builtin_isinf(part) ? 1 : 0, part);
    return part;
}

// A number with no NaN or infinity that points the same way.
static struct parts direction(struct parts z) {
    return (struct parts){direction_of_part(z.real, is_infinite(z)),
                          direction_of_part(z.imaginary, is_infinite(z))};
}

static struct parts product(struct parts x, struct parts y) {
#pragma STDC FP_CONTRACT OFF
    return (struct parts){x.real * y.real - x.imaginary * y.imaginary,
                          x.real * y.imaginary + x.imaginary * y.real};
}

static _Complex double scaled(struct parts z, double factor) {
    return __builtin_complex(z.real * factor, z.imaginary * factor);
}

_Complex double __muldc3(double x_real, double x_imaginary, double y_real, double y_imaginary) {
    struct parts x = {x_real, x_imaginary}, y = {y_real, y_imaginary}, plain = product(x, y);
    if (!is_wholly_nan(plain))
        return scaled(plain, 1);
    struct parts heading = product(direction(x), direction(y));
    if (is_infinite(x) || is_infinite(y) || is_infinite(heading))
        return scaled(heading, __builtin_inf());
    return scaled(plain, 1);
}

// A number whose exponent cannot overflow: fraction * 2^exponent.
struct wide {
    double fraction;
    int exponent;
};

static struct wide wide_product(double left, double right) {
    int left_exponent, right_exponent;
    double fraction =
        __builtin_frexp(left, &left_exponent) * __builtin_frexp(right, &right_exponent);
    // Zero must not outweigh the other term of a sum.
    return (struct wide){fraction, fraction == 0 ? -10000 : left_exponent + right_exponent};
}

static struct wide dot_product(struct parts x, struct parts y) {
    struct wide a = wide_product(x.real, y.real), b = wide_product(x.imaginary, y.imaginary);
    int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    return (struct wide){__builtin_ldexp(a.fraction, a.exponent - exponent) +
                             __builtin_ldexp(b.fraction, b.exponent - exponent),
                         exponent};
}

static double quotient(struct wide top, struct wide bottom) {
    return __builtin_ldexp(top.fraction / bottom.fraction, top.exponent - bottom.exponent);
}

_Complex double __divdc3(double x_real, double x_imaginary, double y_real, double y_imaginary) {
    struct parts x = {x_real, x_imaginary}, y = {y_real, y_imaginary};
    if (y.real == 0 && y.imaginary == 0)
        return scaled(x, __builtin_copysign(__builtin_inf(), y.real));
    bool grows = is_infinite(x) && is_finite(y), vanishes = is_infinite(y) && is_finite(x);
    if (grows || vanishes) {
        x = direction(x);
        y = direction(y);
    }
    struct wide real = dot_product(x, y), norm = dot_product(y, y);
    struct wide imaginary = dot_product(x, (struct parts){-y.imaginary, y.real});
    if (grows || vanishes)
        return scaled((struct parts){real.fraction, imaginary.fraction},
                      grows ? __builtin_inf() : 0);
    return __builtin_complex(quotient(real, norm), quotient(imaginary, norm));
}

_Complex float __mulsc3(float x_real, float x_imaginary, float y_real, float y_imaginary) {
    return (_Complex float)__muldc3(x_real, x_imaginary, y_real, y_imaginary);
}

_Complex float __divsc3(float x_real, float x_imaginary, float y_real, float y_imaginary) {
    return (_Complex float)__divdc3(x_real, x_imaginary, y_real, y_imaginary);
}
