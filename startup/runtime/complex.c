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

static struct parts conjugate(struct parts z) {
    return (struct parts){z.real, -z.imaginary};
}

static struct parts shifted(struct parts z, int exponent) {
    return (struct parts){__builtin_ldexp(z.real, exponent),
                          __builtin_ldexp(z.imaginary, exponent)};
}

static _Complex double scaled(struct parts z, double factor) {
    return __builtin_complex(z.real * factor, z.imaginary * factor);
}

static int exponent_of(struct parts z) {
    int exponent = 0;
    if (is_finite(z))
        (void)__builtin_frexp(__builtin_fmax(__builtin_fabs(z.real), __builtin_fabs(z.imaginary)),
                              &exponent);
    return exponent;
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

_Complex double __divdc3(double x_real, double x_imaginary, double y_real, double y_imaginary) {
    struct parts x = {x_real, x_imaginary}, y = {y_real, y_imaginary};
    if (y.real == 0 && y.imaginary == 0)
        return scaled(x, __builtin_copysign(__builtin_inf(), y.real));
    if (is_infinite(x) && is_finite(y))
        return scaled(product(direction(x), conjugate(shifted(y, -exponent_of(y)))),
                      __builtin_inf());
    if (is_infinite(y) && is_finite(x))
        return scaled(product(shifted(x, -exponent_of(x)), conjugate(direction(y))), 0);
    // Both are brought near 1 first, so that no step overflows unless the quotient does.
    int exponent = exponent_of(x) - exponent_of(y);
    x = shifted(x, -exponent_of(x));
    y = shifted(y, -exponent_of(y));
    struct parts numerator = product(x, conjugate(y));
    double norm = product(y, conjugate(y)).real;
    return scaled(
        shifted((struct parts){numerator.real / norm, numerator.imaginary / norm}, exponent), 1);
}

_Complex float __mulsc3(float x_real, float x_imaginary, float y_real, float y_imaginary) {
    return (_Complex float)__muldc3(x_real, x_imaginary, y_real, y_imaginary);
}

_Complex float __divsc3(float x_real, float x_imaginary, float y_real, float y_imaginary) {
    return (_Complex float)__divdc3(x_real, x_imaginary, y_real, y_imaginary);
}
