// Work that nvcc compiles for the simulator, and the host's compiler for comparison.
#ifndef TEST_SIM_PROGRAMS_COMPARED_H
#define TEST_SIM_PROGRAMS_COMPARED_H

#include <stdint.h>

#ifdef __CUDACC__
#define EITHER_SIDE static __device__
#else
#define EITHER_SIDE static inline
#endif

// A function, how many ulps CUDA's manual lets it be from the rounded result, and its arguments.
#define MATH_FUNCTIONS(X)                                                                          \
    X(sin, 2, x)                                                                                   \
    X(cos, 2, x)                                                                                   \
    X(tan, 4, x)                                                                                   \
    X(asin, 2, x)                                                                                  \
    X(acos, 2, x)                                                                                  \
    X(atan, 2, x)                                                                                  \
    X(sinh, 3, x)                                                                                  \
    X(cosh, 2, x)                                                                                  \
    X(tanh, 2, x)                                                                                  \
    X(asinh, 3, x)                                                                                 \
    X(acosh, 4, x)                                                                                 \
    X(atanh, 3, x)                                                                                 \
    X(exp, 2, x)                                                                                   \
    X(exp2, 2, x)                                                                                  \
    X(exp10, 2, x)                                                                                 \
    X(expm1, 1, x)                                                                                 \
    X(log, 1, x)                                                                                   \
    X(log2, 1, x)                                                                                  \
    X(log10, 2, x)                                                                                 \
    X(log1p, 1, x)                                                                                 \
    X(sqrt, 0, x)                                                                                  \
    X(cbrt, 1, x)                                                                                  \
    X(erf, 2, x)                                                                                   \
    X(erfc, 5, x)                                                                                  \
    X(tgamma, 10, x)                                                                               \
    X(floor, 0, x)                                                                                 \
    X(ceil, 0, x)                                                                                  \
    X(trunc, 0, x)                                                                                 \
    X(round, 0, x)                                                                                 \
    X(rint, 0, x)                                                                                  \
    X(logb, 0, x)                                                                                  \
    X(pow, 4, x, y)                                                                                \
    X(atan2, 3, x, y)                                                                              \
    X(hypot, 3, x, y)                                                                              \
    X(fmod, 0, x, y)                                                                               \
    X(remainder, 0, x, y)                                                                          \
    X(fdim, 0, x, y)                                                                               \
    X(copysign, 0, x, y)                                                                           \
    X(fma, 0, x, y, x)                                                                             \
    X(ldexp, 0, x, -70)

enum { COMPARED_INPUTS = 512, INTEGER_RESULTS = 12 };

struct compared_input {
    double x, y;
    uint64_t a, b;
};

EITHER_SIDE uint32_t collatz_steps(uint32_t n, uint32_t most) {
    return n <= 1 || !most ? 0 : 1 + collatz_steps(n % 2 ? 3 * n + 1 : n / 2, most - 1);
}

EITHER_SIDE uint64_t by_case(uint64_t a, uint64_t b) {
    switch (a % 7) {
    case 0:
        return (uint64_t)(int8_t)b;
    case 1:
        return (uint64_t)((int16_t)a * (int16_t)b);
    case 2:
        return a << b % 64 | a >> -b % 64;
    case 3:
        return (uint64_t)((int64_t)a >> b % 64);
    case 4:
        return (uint32_t)a / ((uint32_t)b | 1);
    default:
        return (uint64_t)(float)(b >> 1);
    }
}

EITHER_SIDE uint64_t sorted_digits(uint64_t a) {
    uint8_t counts[16] = {0};
    for (int i = 0; i < 16; i++)
        counts[a >> 4 * i & 15]++;
    uint64_t sorted = 0;
    for (unsigned digit = 0; digit < 16; digit++)
        while (counts[digit]--)
            sorted = sorted << 4 | digit;
    return sorted;
}

// The wide arithmetic is where carry chains come from.
EITHER_SIDE void work_on_integers(uint64_t a, uint64_t b, uint64_t results[INTEGER_RESULTS]) {
    unsigned __int128 first = (unsigned __int128)a << 64 | b, second = (unsigned __int128)b * b;
    results[0] = (uint64_t)((first + second) >> 64);
    results[1] = (uint64_t)((first - second) >> 64);
    results[2] = (uint64_t)(first * second >> 64);
    results[3] = (uint64_t)(first / (second >> a % 128 | 1));
    results[4] = (uint64_t)((__int128)first % (__int128)(b | 1));
    results[5] = (uint64_t)((__int128)(int64_t)a * (int64_t)b >> 64);
    results[6] = (uint64_t)((double)first * 0x1p-65);
    results[7] = a / (b >> a % 64 | 1);
    results[8] = (uint64_t)((int64_t)a % 1000003);
    results[9] = collatz_steps((uint16_t)a, 8);
    results[10] = by_case(a, b);
    results[11] = sorted_digits(a);
}

#endif
