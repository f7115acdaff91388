// Exact decimal numbers, which every finite double is. Both printf and strtod convert through them.
#ifndef LIBC_FORMAT_DECIMAL_H
#define LIBC_FORMAT_DECIMAL_H

#include <stdint.h>

enum {
    LIMB_DIGITS = 9,
    LIMB_BASE = 1000000000,
    // No double, and no point halfway between two, has more significant digits.
    DOUBLE_DIGITS = 768,
};

// The value is limbs * 10^exponent. A digit's "place" is the power of ten that it counts.
struct decimal {
    uint32_t *limbs; // least significant first; the owner provides room for the result
    int size;        // 0 for zero; otherwise the last limb is not 0
    int exponent;
};

// limbs = limbs * factor + addend, for a factor up to 2^31 and an addend below 2^63.
void __lanec_decimal_multiply_add(struct decimal *number, uint32_t factor, uint64_t addend);

// Multiplies by 2^power, which may be negative.
void __lanec_decimal_scale(struct decimal *number, int power);

unsigned __lanec_decimal_digit(const struct decimal *number, int place);

// The places of the first and last digits that are not 0. Both are 0 for zero.
int __lanec_decimal_highest_place(const struct decimal *number);
int __lanec_decimal_lowest_place(const struct decimal *number);

// Rounds to a multiple of 10^place, ties to even. May need one more limb.
void __lanec_decimal_round(struct decimal *number, int place);

#endif
