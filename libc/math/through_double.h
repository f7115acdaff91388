// C23's additions are computed in double, and rounded once more for float.
#ifndef LIBC_MATH_THROUGH_DOUBLE_H
#define LIBC_MATH_THROUGH_DOUBLE_H

#define _ISOC23_SOURCE 1
#include <errno.h>
#include <math.h>
#include <stdbool.h>

static inline double with_error(int error, double result) {
    errno = error;
    return result;
}

static inline float narrowed(double wide) {
    float narrow = (float)wide;
    if (isinf(narrow) != isinf(wide) || (narrow == 0) != (wide == 0))
        errno = ERANGE;
    return narrow;
}

// What `sum` lacks of a + b.
static inline double error_of_sum(double a, double b, double sum) {
    double part = sum - a;
    return (a - (sum - part)) + (b - part);
}

// Each defines the float and long double forms of a function.
#define OTHER_FORMS(name)                                                                          \
    float name##f(float x) {                                                                       \
        return narrowed(name(x));                                                                  \
    }                                                                                              \
    long double name##l(long double x) {                                                           \
        return name((double)x);                                                                    \
    }

#define OTHER_FORMS_OF_TWO(name)                                                                   \
    float name##f(float x, float y) {                                                              \
        return narrowed(name(x, y));                                                               \
    }                                                                                              \
    long double name##l(long double x, long double y) {                                            \
        return name((double)x, (double)y);                                                         \
    }

#define OTHER_FORMS_WITH_COUNT(name)                                                               \
    float name##f(float x, long long n) {                                                          \
        return narrowed(name(x, n));                                                               \
    }                                                                                              \
    long double name##l(long double x, long long n) {                                              \
        return name((double)x, n);                                                                 \
    }

#endif
