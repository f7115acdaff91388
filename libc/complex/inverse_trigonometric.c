#include "libc/complex/internal.h"

// From here on, 1 is lost beside z^2.
static bool is_far(double x, double y) {
    return magnitude(x) > 0x1p32 || magnitude(y) > 0x1p32;
}

// What asin z and acos z are made of.
struct roots {
    Complex below, above; // sqrt(1 - z) and sqrt(1 + z)
    double height;        // The imaginary part of asin z.
};

static struct roots roots_of(double x, double y) {
    Complex below = csqrt(CMPLX(1 - x, -y)), above = csqrt(CMPLX(1 + x, y));
    double height = asinh(__real__ below * __imag__ above - __imag__ below * __real__ above);
    return (struct roots){below, above, height};
}

static double far_height(double x, double y) {
    return with_sign_of(__lanec_log_modulus(x, y) + M_LN2, y);
}

Complex casin(Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (is_far(x, y))
        return CMPLX(atan2(x, magnitude(y)), far_height(x, y));
    struct roots roots = roots_of(x, y);
    double width =
        __real__ roots.below * __real__ roots.above - __imag__ roots.below * __imag__ roots.above;
    return CMPLX(x == 0 ? x : atan2(x, width), roots.height);
}
COMPLEX_VARIANTS(casin)

Complex cacos(Complex z) {
    double x = __real__ z, y = __imag__ z;
    if (is_far(x, y))
        return CMPLX(atan2(magnitude(y), x), -far_height(x, y));
    struct roots roots = roots_of(x, y);
    return CMPLX(x == 0 ? M_PI_2 : 2 * atan2(__real__ roots.below, __real__ roots.above),
                 -roots.height);
}
COMPLEX_VARIANTS(cacos)

Complex casinh(Complex z) {
    return times_i(casin(over_i(z)));
}
COMPLEX_VARIANTS(casinh)

Complex cacosh(Complex z) {
    Complex angle = cacos(z);
    return CMPLX(magnitude(__imag__ angle), with_sign_of(__real__ angle, __imag__ z));
}
COMPLEX_VARIANTS(cacosh)

// The real part of atanh(x + iy), for x of at least 0.
static double atanh_real_part(double x, double y) {
    if (x == 0 || isinf(x) || isinf(y))
        return 0;
    if (is_far(x, y)) {
        double half_modulus = hypot(x / 2, y / 2);
        return x / half_modulus / 4 / half_modulus;
    }
    if (x == 1) // y^2 may underflow.
        return magnitude(y) < negligible_square ? (M_LN2 - log(magnitude(y))) / 2
                                                : log1p(4 / (y * y)) / 4;
    return log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
}

Complex catanh(Complex z) {
    double x = __real__ z, y = __imag__ z;
    double angle = atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2;
    if (isinf(y) || (!isnan(x + y) && fmax(magnitude(x), magnitude(y)) > 0x1p60))
        angle = with_sign_of(M_PI_2, y);
    return CMPLX(with_sign_of(atanh_real_part(magnitude(x), y), x), angle);
}
COMPLEX_VARIANTS(catanh)

Complex catan(Complex z) {
    return over_i(catanh(times_i(z)));
}
COMPLEX_VARIANTS(catan)
