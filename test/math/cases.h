// The arguments that the tests put to each function: special values first, then seeded ones.
// Only exact operations make them, so every target sees the same.
#ifndef TEST_MATH_CASES_H
#define TEST_MATH_CASES_H

#include <float.h>
#include <stdint.h>

#include "functions.h"

// Each is used with both signs. Functions of several arguments get every pair of the first few.
static const double special_values[] = {
    0,
    1,
    (double)INFINITY,
    (double)NAN,
    0.5,
    2,
    3,
    DBL_MAX,
    DBL_TRUE_MIN,
    DBL_MIN,
    (double)FLT_MAX,
    (double)FLT_TRUE_MIN,
    1.5,
    2.5,
    0x1.fffffffffffffp-2,
    0x1.fffffffffffffp-1,
    0x1.0000000000001p0,
    0x1.0000000000001p52,
    0x1p63,
    1000,
    23,
    M_PI,
    M_PI_2,
    0x1.6ac5b262ca1ffp849,  // the double nearest to a multiple of pi/2
    0x1.3a7fc9600f86cp1,    // its negative is the double nearest to a zero of lgamma
    0x1.62e42fefa39efp9,    // the last before exp overflows
    0x1.74910d52d3051p9,    // its negative is the last before exp vanishes
    0x1.573fae561f647p7,    // the last before tgamma overflows
    0x1.754d9278b51a7p1014, // the last before lgamma overflows
};
enum {
    SPECIAL_VALUES = 2 * sizeof special_values / sizeof *special_values,
    PAIRED_VALUES = 2 * 12,
    SAMPLED_CASES = 60, // Seeded cases in the sample that the GPUs run.
};

static inline uint64_t scrambled(uint64_t x) {
    for (int round = 0; round < 3; round++)
        x = (x ^ x >> 31) * 0x9e3779b97f4a7c15 + 1;
    return x ^ x >> 29;
}

union punned {
    uint64_t bits;
    double value;
};

static inline double special_value(unsigned index) {
    return index & 1 ? -special_values[index / 2] : special_values[index / 2];
}

// A random sign and significand, and an exponent from `lowest` up to but not including `limit`.
static inline double any_magnitude(uint64_t random, int lowest, int limit) {
    uint64_t exponent =
        (uint64_t)(1023 + lowest) + (random >> 52 & 2047) % (unsigned)(limit - lowest);
    return (union punned){(random & 0x800fffffffffffff) | exponent << 52}.value;
}

static inline double seeded_value(const struct math_function *function, enum floating_type type,
                                  uint64_t seed) {
    uint64_t random = scrambled(seed);
    double fraction = (double)(random >> 11) * 0x1p-53;
    double in_range =
        __builtin_elementwise_fma(fraction, function->high - function->low, function->low);
    switch (scrambled(random) % 6) {
    case 0:
        return type == FLOAT ? any_magnitude(random, -150, 128)
                             : any_magnitude(random, -1023, 1024);
    case 1:
        return any_magnitude(random, -60, 60);
    case 2:
        return any_magnitude(random, -4, 4);
    case 3: // Poles, zeros and ties lie at whole and half numbers.
        return (double)((int)(random % 81) - 40) * 0.5 + any_magnitude(scrambled(~seed), -56, 0);
    default:
        return in_range;
    }
}

static inline unsigned special_cases(const struct math_function *function) {
    return function->arguments == 1 ? SPECIAL_VALUES : PAIRED_VALUES * PAIRED_VALUES;
}

static inline void make_case(const struct math_function *function, enum floating_type type,
                             unsigned index, double argument[3]) {
    argument[1] = argument[2] = 1;
    if (index >= special_cases(function)) {
        for (int i = 0; i < function->arguments; i++)
            argument[i] = seeded_value(function, type, (uint64_t)index * 3 + (unsigned)i);
    } else if (function->arguments == 1) {
        argument[0] = special_value(index);
    } else {
        argument[0] = special_value(index % PAIRED_VALUES);
        argument[1] = special_value(index / PAIRED_VALUES);
        argument[2] = special_value(index % (PAIRED_VALUES - 1));
    }
}

#endif
