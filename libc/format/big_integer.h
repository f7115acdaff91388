// Exact arithmetic, for the conversions that powers.h cannot settle: many digits, or a near tie.
#ifndef LIBC_FORMAT_BIG_INTEGER_H
#define LIBC_FORMAT_BIG_INTEGER_H

#include <stdbool.h>
#include <stdint.h>

// No double, and no point halfway between two, has more significant digits.
enum { DOUBLE_DIGITS = 768 };

// Room for those as groups of eight digits. In binary, no step of a conversion needs over 86.
enum { LIMB_COUNT = DOUBLE_DIGITS / 8 + 2 };

struct big_integer {
    int size;                   // 0 for zero; otherwise the last limb is not 0
    uint32_t limbs[LIMB_COUNT]; // least significant first
};

static inline void big_set(struct big_integer *number, uint64_t value) {
    number->limbs[0] = (uint32_t)value;
    number->limbs[1] = (uint32_t)(value >> 32);
    number->size = value >> 32 ? 2 : value != 0;
}

// Returns the remainder. Inline, because a GPU divides quickly only by a constant.
__attribute__((always_inline)) static inline uint32_t big_divide(struct big_integer *number,
                                                                 uint32_t divisor) {
    uint32_t remainder = 0, *limb = number->limbs + number->size;
    while (limb != number->limbs) {
        uint32_t low = *--limb;
        *limb = (uint32_t)(((uint64_t)remainder << 32 | low) / divisor);
        remainder = low - *limb * divisor;
    }
    number->size -= number->size && !number->limbs[number->size - 1];
    return remainder;
}

void __lanec_big_multiply_add(struct big_integer *number, uint32_t factor, uint32_t addend);

// Multiplies by 5^fives * 2^twos, and rounds down. Returns whether that lost anything.
bool __lanec_big_scale(struct big_integer *number, int fives, int twos);

#endif
