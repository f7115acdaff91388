// The circular functions are the hyperbolic ones, turned by a right angle.
#include "libc/complex/internal.h"

// Beyond this, e^-x is lost beside e^x.
static const double one_sided = 25;

// cosh(x) * factor, or sinh(x) * factor. An exact 0 on either side stays 0, whatever the other is.
static double hyperbolic_times(bool is_odd, double x, double factor) {
    double sign = is_odd ? with_sign_of(1, x) : 1;
    if (factor == 0)
        return sign * factor;
    if (is_odd && x == 0)
        return x * with_sign_of(1, factor);
    if (magnitude(x) > one_sided && isfinite(x) && isfinite(factor))
        return __lanec_real_times_exp(sign * factor, magnitude(x), -1);
    return (is_odd ? sinh(x) : cosh(x)) * factor;
}

static Complex hyperbolic(bool is_odd, Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (isinf(x) && !isfinite(y))
        return CMPLX(HUGE_VAL, y - y);
    return CMPLX(hyperbolic_times(is_odd, x, cos(y)), hyperbolic_times(!is_odd, x, sin(y)));
}

Complex csinh(Complex z) {
    return hyperbolic(true, z);
}
COMPLEX_VARIANTS(csinh)

Complex ccosh(Complex z) {
    return hyperbolic(false, z);
}
COMPLEX_VARIANTS(ccosh)

Complex ctanh(Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (y == 0)
        return CMPLX(tanh(x), y);
    if (!isfinite(y))
        return isinf(x) ? CMPLX(with_sign_of(1, x), 0) : CMPLX(x == 0 ? x : y - y, y - y);
    if (magnitude(x) > one_sided)
        return CMPLX(with_sign_of(1, x), 4 * sin(y) * cos(y) * exp(-2 * magnitude(x)));
    double tangent = tan(y), secant_squared = 1 + tangent * tangent, sine = sinh(x);
    double denominator = 1 + secant_squared * sine * sine;
    return CMPLX(secant_squared * cosh(x) * sine / denominator, tangent / denominator);
}
COMPLEX_VARIANTS(ctanh)

Complex csin(Complex z) {
    return over_i(csinh(times_i(z)));
}
COMPLEX_VARIANTS(csin)

Complex ccos(Complex z) {
    return ccosh(times_i(z));
}
COMPLEX_VARIANTS(ccos)

Complex ctan(Complex z) {
    return over_i(ctanh(times_i(z)));
}
COMPLEX_VARIANTS(ctan)
