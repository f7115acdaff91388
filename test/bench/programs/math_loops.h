// The same loops for lanec's math library and for libdevice. The includer declares the functions.
#ifndef TEST_BENCH_PROGRAMS_MATH_LOOPS_H
#define TEST_BENCH_PROGRAMS_MATH_LOOPS_H

#include "test/bench/programs/math_functions.h"

#define ONE(function) result = function(x)
#define TWO(function) result = function(x, y), y += result * zero
#define BOTH(function) function(x, &result, &y), result += y
#define nothing(x) (x)
#define nothingf(x) (x)

// Calls the function `count` times with the same arguments, which the compiler cannot know: each
// call's depend on the last result. `point` is below MATH_POINTS.
#define DEFINE_LOOP(name, Type, CALL, low, high)                                                   \
    LANEC_INLINE double name##_loop(unsigned count, unsigned point) {                              \
        Type step = (Type)((high) - (low)) / MATH_POINTS, zero = (Type)(count >> 31), result = 0;  \
        Type x = (Type)(low) + step * ((Type)point + (Type)0.5);                                   \
        Type y = (Type)(point * 13 % MATH_POINTS) / 4 - (Type)2.9;                                 \
        _Pragma("unroll 1") for (unsigned i = 0; i < count; i++) {                                 \
            CALL(name);                                                                            \
            x += result * zero;                                                                    \
        }                                                                                          \
        return (double)(x + y);                                                                    \
    }
#define DEFINE_LOOPS(name, ...)                                                                    \
    DEFINE_LOOP(name, double, __VA_ARGS__) DEFINE_LOOP(name##f, float, __VA_ARGS__)
DEFINE_LOOPS(nothing, ONE, 0, 1)
MATH_FUNCTIONS(DEFINE_LOOPS)

#endif
