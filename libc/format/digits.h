// Integers as text. Digits are written backwards from `end`; each function returns the first.
#ifndef LIBC_FORMAT_DIGITS_H
#define LIBC_FORMAT_DIGITS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t magnitude_of(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static inline char *decimal_digits(char *end, uint64_t value) {
    for (; value > UINT32_MAX; value /= 10)
        *--end = (char)('0' + value % 10);
    // GPUs divide 32 bits several times faster than 64.
    uint32_t low = (uint32_t)value;
    do
        *--end = (char)('0' + low % 10);
    while (low /= 10);
    return end;
}

static inline char hex_digit(unsigned value, bool upper_case) {
    return (char)(value < 10 ? '0' + value : (upper_case ? 'A' : 'a') + value - 10);
}

static inline char *power_of_two_digits(char *end, uint64_t value, unsigned bits_per_digit,
                                        bool upper_case) {
    do
        *--end = hex_digit((unsigned)value & ((1U << bits_per_digit) - 1), upper_case);
    while (value >>= bits_per_digit);
    return end;
}

#endif
