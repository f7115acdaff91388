
// What the complex functions share. Where a formula has a choice of form, it takes the one from
// Kahan's "Branch Cuts for Complex Elementary Functions", which keeps the signs of zeros.
#ifndef LIBC_COMPLEX_INTERNAL_H
#define LIBC_COMPLEX_INTERNAL_H

#include <complex.h>

#include "libc/math/internal.h"

typedef double complex Complex;

static inline Complex times_i(Complex z) {
    return CMPLX(-__imag__ z, __real__ z);
}

static inline Complex over_i(Complex z) {
    return CMPLX(__imag__ z, -__real__ z);
}

// log |z|, with no overflow on the way and no cancellation near the unit circle.
double __lanec_log_modulus(double x, double y);

// factor * e^x * 2^shift, for a finite factor other than 0. e^x alone may be out of range.
double __lanec_real_times_exp(double factor, double x, int shift);

static inline float narrowed(double x) {
    float result = (float)x;
    if ((result == 0 || isinf(result)) && (double)result != x)
        errno = ERANGE;
    return result;
}

static inline float complex narrowed_complex(Complex z) {
    return CMPLXF(narrowed(__real__ z), narrowed(__imag__ z));
}

#define COMPLEX_VARIANTS(name)                                                                     \
    float complex name##f(float complex z) {                                                       \
        return narrowed_complex(name((Complex)z));                                                 \
    }                                                                                              \
    long double complex name##l(long double complex z) {                                           \
        return (long double complex)name((Complex)z);                                              \
    }

#endif
