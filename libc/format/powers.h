// Multiplies by any power of ten in a few steps, for printf and strtod.
#ifndef LIBC_FORMAT_POWERS_H
#define LIBC_FORMAT_POWERS_H

#include <stdint.h>

// mantissa * 2^exponent. The lowest bit of a long mantissa may stand for any that follow.
struct binary {
    uint64_t mantissa;
    int exponent;
};

enum { WORD_POWERS_OF_FIVE = 28 };
extern const uint64_t __lanec_powers_of_five[WORD_POWERS_OF_FIVE];

// The first 62 to 64 bits of value * 10^power, for a value that is not 0. They are exact; or the
// mantissa is 0, if the power is beyond any double's or the last bit is too close to tell.
struct binary __lanec_times_power_of_ten(uint64_t value, int power);

// value / 2^bits, with ties to even. `bits` is at least 1.
static inline uint64_t shift_rounding(uint64_t value, int bits) {
    if (bits > 64)
        return 0;
    uint64_t kept = value >> 1 >> (bits - 1), dropped = value << (64 - bits);
    return kept + ((dropped | (kept & 1)) > UINT64_C(1) << 63);
}

#endif
