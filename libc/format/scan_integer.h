// Inline, so that strtol keeps its source in registers.
#ifndef LIBC_FORMAT_SCAN_INTEGER_H
#define LIBC_FORMAT_SCAN_INTEGER_H

#include "libc/ctype/ascii.h"
#include "libc/format/field.h"
#include <errno.h>

enum integer_syntax {
    SIGNED_INTEGER = 1,
    BINARY_PREFIX = 2, // "0b" may come first
};

static inline uint64_t limited_to_range(uint64_t magnitude, bool overflowed, bool negative,
                                        bool is_signed) {
    uint64_t largest = is_signed ? (uint64_t)INT64_MAX + negative : UINT64_MAX;
    if (overflowed || magnitude > largest) {
        errno = ERANGE;
        return largest;
    }
    return negative ? -magnitude : magnitude;
}

// Reads as strtol does, and returns the bits of a long or an unsigned long.
static inline uint64_t scan_integer(struct field *field, unsigned base, unsigned syntax) {
    if (base == 1 || base > LARGEST_BASE) {
        errno = EINVAL;
        return 0;
    }
    int c = field_peek(field);
    while (ascii_is_space(c))
        c = field_next(field);
    bool negative = c == '-';
    if (c == '-' || c == '+')
        c = field_next(field);
    if (c == '0') {
        c = ascii_lower(field_next(field));
        field->accepted = field->source->count;
        bool is_hex = c == 'x' && (base == 0 || base == 16);
        if (is_hex || (c == 'b' && syntax & BINARY_PREFIX))
            c = field_next(field);
        base = base ? base : is_hex ? 16 : 8;
    }
    base = base ? base : 10;

    uint64_t magnitude = 0;
    bool overflowed = false;
    for (unsigned digit; (digit = ascii_digit_value(c)) < base;) {
        if (magnitude < UINT64_MAX / LARGEST_BASE)
            magnitude = magnitude * base + digit;
        else if (__builtin_mul_overflow(magnitude, base, &magnitude) ||
                 __builtin_add_overflow(magnitude, digit, &magnitude))
            overflowed = true;
        c = field_next(field);
        field->accepted = field->source->count;
    }
    return limited_to_range(magnitude, overflowed, negative, syntax & SIGNED_INTEGER);
}

#endif
