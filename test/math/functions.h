// Every function of math.h behind one signature. The same table is built against the library on
// each GPU, against its host build, and against the host's own libm.
#ifndef TEST_MATH_FUNCTIONS_H
#define TEST_MATH_FUNCTIONS_H

#include <math.h>

// How to call a function, and which of its results to look at.
#define UNARY(f) return (double)f(x)
#define BINARY(f) return (double)f(x, y)
#define TERNARY(f) return (double)f(x, y, z)
#define EITHER_ZERO(f) return ((double)f(x, y) + 0.0)
#define TOWARD(f) return (double)f(x, (long double)argument[1])
#define SHIFT(f) return (double)f(x, argument[1] > -3000 && argument[1] < 3000 ? (int)y : 0)
#define WITH_INT(f) return (double)f(x, &integer)
#define ITS_INT(f) return f(x, &integer), isfinite(x) ? integer : 0
#define WITH_PART(f) return (double)f(x, &y)
#define ITS_PART(f) return f(x, &y), (double)y
#define SINE(f) return f(x, &y, &z), (double)y
#define COSINE(f) return f(x, &y, &z), (double)z
#define REST(f) return (double)f(x, y, &integer)
#define QUOTIENT(f) return (isnan(f(x, y, &integer)) ? 0 : integer % 8)

// The three names, the call, its arguments, the range of most interest, and MPFR's counterpart.
#define INEXACT_FUNCTIONS(X)                                                                       \
    X(acos, acosf, acosl, UNARY, 1, -1, 1, mpfr_acos)                                              \
    X(asin, asinf, asinl, UNARY, 1, -1, 1, mpfr_asin)                                              \
    X(atan, atanf, atanl, UNARY, 1, -4, 4, mpfr_atan)                                              \
    X(atan2, atan2f, atan2l, BINARY, 2, -2, 2, mpfr_atan2)                                         \
    X(cos, cosf, cosl, UNARY, 1, -20, 20, mpfr_cos)                                                \
    X(sin, sinf, sinl, UNARY, 1, -20, 20, mpfr_sin)                                                \
    X(tan, tanf, tanl, UNARY, 1, -20, 20, mpfr_tan)                                                \
    X(sincos, sincosf, sincosl, SINE, 1, -2e9, 2e9, mpfr_sin)                                      \
    X(sincos, sincosf, sincosl, COSINE, 1, -2e9, 2e9, mpfr_cos)                                    \
    X(acosh, acoshf, acoshl, UNARY, 1, 1, 4, mpfr_acosh)                                           \
    X(asinh, asinhf, asinhl, UNARY, 1, -4, 4, mpfr_asinh)                                          \
    X(atanh, atanhf, atanhl, UNARY, 1, -1, 1, mpfr_atanh)                                          \
    X(cosh, coshf, coshl, UNARY, 1, -712, 712, mpfr_cosh)                                          \
    X(sinh, sinhf, sinhl, UNARY, 1, -712, 712, mpfr_sinh)                                          \
    X(tanh, tanhf, tanhl, UNARY, 1, -26, 26, mpfr_tanh)                                            \
    X(exp, expf, expl, UNARY, 1, -746, 710, mpfr_exp)                                              \
    X(exp2, exp2f, exp2l, UNARY, 1, -1076, 1025, mpfr_exp2)                                        \
    X(exp10, exp10f, exp10l, UNARY, 1, -325, 309, mpfr_exp10)                                      \
    X(expm1, expm1f, expm1l, UNARY, 1, -60, 60, mpfr_expm1)                                        \
    X(log, logf, logl, UNARY, 1, 0, 4, mpfr_log)                                                   \
    X(log10, log10f, log10l, UNARY, 1, 0, 4, mpfr_log10)                                           \
    X(log1p, log1pf, log1pl, UNARY, 1, -1, 3, mpfr_log1p)                                          \
    X(log2, log2f, log2l, UNARY, 1, 0, 4, mpfr_log2)                                               \
    X(cbrt, cbrtf, cbrtl, UNARY, 1, -8, 8, mpfr_cbrt)                                              \
    X(hypot, hypotf, hypotl, BINARY, 2, -2, 2, mpfr_hypot)                                         \
    X(pow, powf, powl, BINARY, 2, 0, 150, mpfr_pow)                                                \
    X(erf, erff, erfl, UNARY, 1, -6.5, 6.5, mpfr_erf)                                              \
    X(erfc, erfcf, erfcl, UNARY, 1, -6, 28, mpfr_erfc)                                             \
    X(tgamma, tgammaf, tgammal, UNARY, 1, -185, 172, mpfr_gamma)                                   \
    X(lgamma, lgammaf, lgammal, UNARY, 1, -25, 25, mpfr_log_abs_gamma)                             \
    X(lgamma_r, lgammaf_r, lgammal_r, WITH_INT, 1, -5, 3, mpfr_log_abs_gamma)

// These have one right answer, which the host's libm gives too.
#define EXACT_FUNCTIONS(X)                                                                         \
    X(sqrt, sqrtf, sqrtl, UNARY, 1, 0, 4, NULL)                                                    \
    X(ceil, ceilf, ceill, UNARY, 1, -9, 9, NULL)                                                   \
    X(floor, floorf, floorl, UNARY, 1, -9, 9, NULL)                                                \
    X(trunc, truncf, truncl, UNARY, 1, -9, 9, NULL)                                                \
    X(rint, rintf, rintl, UNARY, 1, -9, 9, NULL)                                                   \
    X(nearbyint, nearbyintf, nearbyintl, UNARY, 1, -9, 9, NULL)                                    \
    X(roundeven, roundevenf, roundevenl, UNARY, 1, -9, 9, NULL)                                    \
    X(round, roundf, roundl, UNARY, 1, -9, 9, NULL)                                                \
    X(lrint, lrintf, lrintl, UNARY, 1, -1e19, 1e19, NULL)                                          \
    X(llrint, llrintf, llrintl, UNARY, 1, -1e19, 1e19, NULL)                                       \
    X(lround, lroundf, lroundl, UNARY, 1, -1e16, 1e16, NULL)                                       \
    X(llround, llroundf, llroundl, UNARY, 1, -1e16, 1e16, NULL)                                    \
    X(modf, modff, modfl, WITH_PART, 1, -9, 9, NULL)                                               \
    X(modf, modff, modfl, ITS_PART, 1, -9, 9, NULL)                                                \
    X(fmod, fmodf, fmodl, BINARY, 2, -99, 99, NULL)                                                \
    X(remainder, remainderf, remainderl, BINARY, 2, -99, 99, NULL)                                 \
    X(remquo, remquof, remquol, REST, 2, -99, 99, NULL)                                            \
    X(remquo, remquof, remquol, QUOTIENT, 2, -99, 99, NULL)                                        \
    X(frexp, frexpf, frexpl, WITH_INT, 1, -9, 9, NULL)                                             \
    X(frexp, frexpf, frexpl, ITS_INT, 1, -9, 9, NULL)                                              \
    X(ilogb, ilogbf, ilogbl, UNARY, 1, -9, 9, NULL)                                                \
    X(logb, logbf, logbl, UNARY, 1, -9, 9, NULL)                                                   \
    X(ldexp, ldexpf, ldexpl, SHIFT, 2, -1100, 1100, NULL)                                          \
    X(scalbn, scalbnf, scalbnl, SHIFT, 2, -2200, 2200, NULL)                                       \
    X(scalbln, scalblnf, scalblnl, SHIFT, 2, -170, 170, NULL)                                      \
    X(copysign, copysignf, copysignl, BINARY, 2, -9, 9, NULL)                                      \
    X(fabs, fabsf, fabsl, UNARY, 1, -9, 9, NULL)                                                   \
    X(nextafter, nextafterf, nextafterl, BINARY, 2, -9, 9, NULL)                                   \
    X(nexttoward, nexttowardf, nexttowardl, TOWARD, 2, -9, 9, NULL)                                \
    X(fdim, fdimf, fdiml, BINARY, 2, -9, 9, NULL)                                                  \
    X(fmax, fmaxf, fmaxl, EITHER_ZERO, 2, -9, 9, NULL)                                             \
    X(fmin, fminf, fminl, EITHER_ZERO, 2, -9, 9, NULL)                                             \
    X(fma, fmaf, fmal, TERNARY, 3, -9, 9, NULL)                                                    \
    X(lgamma_r, lgammaf_r, lgammal_r, ITS_INT, 1, -25, 3, NULL)

#define DEFINE_CALL(f, Type, SHAPE)                                                                \
    static double f##_##SHAPE(const double argument[3]) {                                          \
        __attribute__((unused)) Type x = (Type)argument[0], y = (Type)argument[1],                 \
                                     z = (Type)argument[2];                                        \
        __attribute__((unused)) int integer;                                                       \
        SHAPE(f);                                                                                  \
    }
#define DEFINE_CALLS(d, f, l, SHAPE, ...)                                                          \
    DEFINE_CALL(d, double, SHAPE) DEFINE_CALL(f, float, SHAPE) DEFINE_CALL(l, long double, SHAPE)
INEXACT_FUNCTIONS(DEFINE_CALLS)
EXACT_FUNCTIONS(DEFINE_CALLS)

enum floating_type { DOUBLE, FLOAT, LONG_DOUBLE, TYPES };

struct math_function {
    const char *name;
    double (*call[TYPES])(const double argument[3]);
    int arguments;
    double low, high;
};

#define DESCRIBE(d, f, l, SHAPE, arguments, low, high, reference)                                  \
    {#d, {d##_##SHAPE, f##_##SHAPE, l##_##SHAPE}, arguments, low, high},
const struct math_function math_functions[] = {INEXACT_FUNCTIONS(DESCRIBE)
                                                   EXACT_FUNCTIONS(DESCRIBE)};
enum { FUNCTIONS = sizeof math_functions / sizeof *math_functions };

#endif
