// The common math functions, each with its kind of call and the range of its ordinary arguments.
// A second argument lies between -3 and 5.
#ifndef TEST_BENCH_PROGRAMS_MATH_FUNCTIONS_H
#define TEST_BENCH_PROGRAMS_MATH_FUNCTIONS_H

#define MATH_FUNCTIONS(X)                                                                          \
    X(sin, ONE, -10, 10)                                                                           \
    X(cos, ONE, -10, 10)                                                                           \
    X(sincos, BOTH, -10, 10)                                                                       \
    X(tan, ONE, -10, 10)                                                                           \
    X(asin, ONE, -1, 1)                                                                            \
    X(acos, ONE, -1, 1)                                                                            \
    X(atan, ONE, -4, 4)                                                                            \
    X(atan2, TWO, -4, 4)                                                                           \
    X(sinh, ONE, -4, 4)                                                                            \
    X(cosh, ONE, -4, 4)                                                                            \
    X(tanh, ONE, -4, 4)                                                                            \
    X(asinh, ONE, -4, 4)                                                                           \
    X(acosh, ONE, 1, 9)                                                                            \
    X(atanh, ONE, -1, 1)                                                                           \
    X(exp, ONE, -20, 20)                                                                           \
    X(exp2, ONE, -20, 20)                                                                          \
    X(exp10, ONE, -20, 20)                                                                         \
    X(expm1, ONE, -4, 4)                                                                           \
    X(log, ONE, 0, 10)                                                                             \
    X(log2, ONE, 0, 10)                                                                            \
    X(log10, ONE, 0, 10)                                                                           \
    X(log1p, ONE, -1, 4)                                                                           \
    X(pow, TWO, 0, 10)                                                                             \
    X(sqrt, ONE, 0, 10)                                                                            \
    X(cbrt, ONE, -10, 10)                                                                          \
    X(hypot, TWO, -10, 10)                                                                         \
    X(fmod, TWO, -100, 100)                                                                        \
    X(erf, ONE, -4, 4)                                                                             \
    X(erfc, ONE, -2, 6)                                                                            \
    X(tgamma, ONE, 0, 20)                                                                          \
    X(lgamma, ONE, 0, 20)

// A range is cut into this many points. EVERY_POINT gives each lane of a warp its own.
enum { MATH_POINTS = 32, EVERY_POINT = MATH_POINTS };

#endif
