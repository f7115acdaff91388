// From exact numbers to the bits of a float or a double, rounding once, ties to even.
#ifndef LIBC_FORMAT_BINARY_FLOAT_H
#define LIBC_FORMAT_BINARY_FLOAT_H

#include "libc/format/big_integer.h"
#include "libc/format/powers.h"

struct float_format {
    int fraction_bits, exponent_bits;
};

static inline uint64_t infinity_bits(struct float_format format) {
    return ((UINT64_C(1) << format.exponent_bits) - 1) << format.fraction_bits;
}

// Sets errno on overflow, and on underflow that loses bits.
uint64_t __lanec_round_binary(struct binary value, struct float_format format);

// The first 62 to 64 bits of number * 10^power, or a stand-in that is as far out of any double's
// range. The number is not 0, has at most DOUBLE_DIGITS + 1 digits, and is overwritten.
struct binary __lanec_big_times_power_of_ten(struct big_integer *number, int power);

#endif
