#include "libc/math/internal.h"

typedef struct {
    double rest;
    uint64_t quotient; // Its low 64 bits.
} Division;

// Long division of magnitudes, 50 bits a step. A step's rest is below its divisor and a multiple
// of that divisor's last place, so fma gives it exactly.
__attribute__((noinline)) static Division divide(double rest, double divisor) {
    uint64_t quotient = 0;
    while (rest >= divisor) {
        int shift = exponent_of(rest) - exponent_of(divisor) - 50;
        shift = shift > 0 ? shift : 0;
        double step = shifted(shifted(divisor, shift / 2), shift - shift / 2);
        double digit = __builtin_elementwise_trunc(rest / step);
        if (fused(-digit, step, rest) < 0) // The division rounded up to a whole number.
            digit--;
        rest = fused(-digit, step, rest);
        quotient += shift < 64 ? (uint64_t)digit << shift : 0;
    }
    return (Division){rest, quotient};
}

static bool is_undefined(double x, double y) {
    return !isfinite(x) || isnan(y) || y == 0;
}

static double undefined_result(double x, double y) {
    return isnan(x) || isnan(y) ? x + y : domain_error();
}

double fmod(double x, double y) {
    if (is_undefined(x, y))
        return undefined_result(x, y);
    return with_sign_of(divide(magnitude(x), magnitude(y)).rest, x);
}
BINARY_VARIANTS(fmod)

double remquo(double x, double y, int *quotient) {
    *quotient = 0;
    if (is_undefined(x, y))
        return undefined_result(x, y);
    Division division = divide(magnitude(x), magnitude(y));
    double shortfall = magnitude(y) - division.rest;
    if (shortfall < division.rest || (shortfall == division.rest && division.quotient & 1))
        division = (Division){-shortfall, division.quotient + 1};
    int low_bits = (int)(division.quotient & __INT_MAX__);
    *quotient = (x < 0) != (y < 0) ? -low_bits : low_bits;
    return division.rest * with_sign_of(1, x);
}

float remquof(float x, float y, int *quotient) {
    return (float)remquo((double)x, (double)y, quotient);
}

long double remquol(long double x, long double y, int *quotient) {
    return (long double)remquo((double)x, (double)y, quotient);
}

double remainder(double x, double y) {
    int quotient;
    return remquo(x, y, &quotient);
}
BINARY_VARIANTS(remainder)
