// A checksum of a function's results and errno values over its first cases, which are also the
// first that the accuracy test checks.
#ifndef TEST_MATH_SAMPLE_H
#define TEST_MATH_SAMPLE_H

#include "cases.h"

// The share of one among `workers`. The shares add up to the checksum.
static inline uint32_t sample_checksum(const struct math_function *function, int *error,
                                       unsigned worker, unsigned workers) {
    uint32_t sum = 0;
    for (unsigned index = worker; index < special_cases(function) + SAMPLED_CASES; index += workers)
        for (enum floating_type type = 0; type < TYPES; type++) {
            double argument[3];
            make_case(function, type, index, argument);
            *error = 0;
            double result = function->call[type](argument);
            uint64_t bits = isnan(result) ? UINT64_MAX : (union punned){.value = result}.bits;
            sum += (uint32_t)scrambled(scrambled(bits) + (index * TYPES + type) * 256ULL +
                                       (unsigned)*error);
        }
    return sum;
}

#endif
