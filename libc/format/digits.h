// Integers as text.
#ifndef LIBC_FORMAT_DIGITS_H
#define LIBC_FORMAT_DIGITS_H

#include "libc/format/sink.h"

static inline uint64_t magnitude_of(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

// Writes backwards from `end`, and returns the first digit.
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

// A group is the part of a number that one word spells, with its leading zeros.
enum { GROUP_DIGITS = WORD, DECIMAL_GROUP = 100000000 };

// Splits a value below 10,000 in two, and then both halves at once. The products stand for
// divisions by 100 and by 10, and are exact in this range.
static inline uint32_t four_digits(uint32_t value) {
    uint32_t hundreds = value * 5243 >> 19;
    uint32_t pairs = hundreds | (value - hundreds * 100) << 16;
    uint32_t tens = pairs * 103 >> 10 & 0x000f000f;
    return tens | (pairs - tens * 10) << 8 | (uint32_t)in_every_byte('0');
}

static inline uint64_t spell_decimal_group(uint32_t group) {
    uint32_t high = group / 10000;
    return four_digits(high) | (uint64_t)four_digits(group - high * 10000) << 32;
}

// Drops the leading zeros, and returns how many bits are left.
static inline uint32_t spell_short_decimal(uint64_t *chars, uint32_t group) {
    bool is_long = group >= 10000;
    uint32_t high = is_long ? group / 10000 : group, leading = four_digits(high);
    uint32_t unused = (uint32_t)__builtin_ctz((leading & 0x0f0f0f) | 1 << 24) & ~7U;
    *chars = leading >> unused;
    if (!is_long)
        return 32 - unused;
    *chars |= (uint64_t)four_digits(group - high * 10000) << (32 - unused);
    return 64 - unused;
}

// For digits of `bits` bits each. `ten` is the letter for that digit.
static inline uint64_t spell_binary_group(uint32_t group, uint32_t bits, char ten) {
    uint64_t digits = group >> 4 * bits | (uint64_t)(group & ((1U << 4 * bits) - 1)) << 32;
    uint64_t mask = UINT64_C(0x0000000100000001) * ((1U << 2 * bits) - 1);
    digits = (digits >> 2 * bits & mask) | (digits & mask) << 16;
    mask = UINT64_C(0x0001000100010001) * ((1U << bits) - 1);
    digits = (digits >> bits & mask) | (digits & mask) << 8;
    uint64_t letters = (digits + in_every_byte(16 - 10)) >> 4 & in_every_byte(1);
    return digits + in_every_byte('0') + letters * (uint32_t)(ten - '0' - 10);
}

// A spelled group's last digit is never counted.
static inline uint32_t leading_zero_digits(uint64_t chars) {
    return (uint32_t)__builtin_ctzll((chars ^ in_every_byte('0')) | UINT64_C(1) << 56) / 8;
}

#endif
