#include "libc/complex/internal.h"

Complex csqrt(Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (isinf(y))
        return CMPLX(HUGE_VAL, y);
    if (isnan(x) || (isnan(y) && !isinf(x)))
        return CMPLX(x + y, x + y);
    if (x == 0 && y == 0)
        return CMPLX(0, y);

    double larger = HUGE_VAL;
    if (!isinf(x)) {
        int half = exponent_of(fmax(magnitude(x), magnitude(y))) / 2;
        double a = shifted(magnitude(x), -2 * half), b = shifted(y, -2 * half);
        larger = shifted(sqrt((a + hypot(a, b)) / 2), half);
    }
    double smaller = magnitude(y) / (2 * larger);
    return x >= 0 ? CMPLX(larger, with_sign_of(smaller, y))
                  : CMPLX(smaller, with_sign_of(larger, y));
}
COMPLEX_VARIANTS(csqrt)

Complex cexp(Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (y == 0)
        return CMPLX(exp(x), y);
    if (isinf(x) && !isfinite(y))
        return x < 0 ? CMPLX(0, with_sign_of(0, y)) : CMPLX(x, y - y);
    double sine = sin(y), cosine = cos(y);
    if (!isfinite(x) || !isfinite(y))
        return CMPLX(exp(x) * cosine, exp(x) * sine);
    return CMPLX(__lanec_real_times_exp(cosine, x, 0), __lanec_real_times_exp(sine, x, 0));
}
COMPLEX_VARIANTS(cexp)

double __lanec_real_times_exp(double factor, double x, int shift) {
    // The factor's own exponent joins x, so a tiny factor loses no digits.
    int exponent = exponent_of(factor);
    struct wide sum =
        wide_add(widen(fmin(fmax(x, -2000), 2000)), wide_times(ln_2, exponent + shift));
    return __lanec_times_exp(widen(shifted(factor, -exponent)), sum);
}

double __lanec_log_modulus(double x, double y) {
    double larger = fmax(magnitude(x), magnitude(y)), smaller = fmin(magnitude(x), magnitude(y));
    if (!isfinite(x) || !isfinite(y) || larger == 0)
        return log(hypot(x, y));
    int exponent = larger > 0.5 && larger < 2 ? 0 : exponent_of(larger);
    larger = shifted(larger, -exponent);
    smaller = shifted(smaller, -exponent);
    struct wide square = wide_add(exact_product(larger, larger), exact_product(smaller, smaller));
    return rounded(wide_add(wide_scale(__lanec_log(square), 0.5), wide_times(ln_2, exponent)));
}

Complex clog(Complex z) {
    return CMPLX(__lanec_log_modulus(__real__ z, __imag__ z), atan2(__imag__ z, __real__ z));
}
COMPLEX_VARIANTS(clog)

Complex cpow(Complex base, Complex exponent) {
    double a = __real__ exponent, b = __imag__ exponent;
    if (exponent == 0)
        return 1;
    if (base == 0 && a > 0)
        return 0;
    Complex logarithm = clog(base);
    double c = __real__ logarithm, d = __imag__ logarithm;
    return cexp(b == 0 ? CMPLX(a * c, a * d) : CMPLX(a * c - b * d, a * d + b * c));
}

float complex cpowf(float complex base, float complex exponent) {
    return narrowed_complex(cpow((Complex)base, (Complex)exponent));
}

long double complex cpowl(long double complex base, long double complex exponent) {
    return (long double complex)cpow((Complex)base, (Complex)exponent);
}
