// From exact numbers to the bits of a float or a double, rounding once, ties to even.
#ifndef LIBC_FORMAT_BINARY_FLOAT_H
#define LIBC_FORMAT_BINARY_FLOAT_H

#include "libc/format/decimal.h"
#include <stdbool.h>

struct float_format {
    int fraction_bits, exponent_bits;
};

static inline uint64_t infinity_bits(struct float_format format) {
    return ((UINT64_C(1) << format.exponent_bits) - 1) << format.fraction_bits;
}

// Scaling by up to 2^-970 adds 680 digits to those that were read.
enum { CONVERSION_LIMBS = (DOUBLE_DIGITS + 1 + 680) / LIMB_DIGITS + 2 };

// Both set errno on overflow, and on underflow that loses bits.
// This one rounds mantissa * 2^exponent, where the lowest bit of a full mantissa may stand for
// any that follow.
uint64_t __lanec_round_binary(uint64_t mantissa, int exponent, struct float_format format);

// Overwrites `number`, which must have room for CONVERSION_LIMBS.
uint64_t __lanec_round_decimal(struct decimal *number, struct float_format format);

#endif
