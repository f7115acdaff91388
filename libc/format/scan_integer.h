// Inline, so that strtol keeps its source in registers and knows that it is a string.
#ifndef LIBC_FORMAT_SCAN_INTEGER_H
#define LIBC_FORMAT_SCAN_INTEGER_H

#include "libc/ctype/ascii.h"
#include "libc/format/source.h"
#include <errno.h>

enum integer_syntax {
    SIGNED_INTEGER = 1,
    BINARY_PREFIX = 2, // "0b" may come first
    IN_STRING = 4,     // the source has neither an end nor a limit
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

static inline int peek_next(struct source *source, unsigned syntax) {
    return syntax & IN_STRING ? *++source->next : __lanec_peek_next(source);
}

// Reads as strtol does, and returns the bits of a long or an unsigned long.
static inline uint64_t scan_integer(struct source *source, unsigned base, unsigned syntax) {
    if (base == 1 || base > LARGEST_BASE) {
        errno = EINVAL;
        return 0;
    }
    int c = syntax & IN_STRING ? *source->next : source_peek(source);
    while (ascii_is_space(c))
        c = peek_next(source, syntax);
    bool negative = c == '-';
    if (c == '-' || c == '+')
        c = peek_next(source, syntax);
    if (c == '0') {
        c = ascii_lower(peek_next(source, syntax));
        source_accept(source);
        bool is_hex = c == 'x' && (base == 0 || base == 16);
        bool is_binary = c == 'b' && syntax & BINARY_PREFIX && (base == 0 || base == 2);
        if (is_hex || is_binary)
            c = peek_next(source, syntax);
        base = base ? base : is_hex ? 16 : is_binary ? 2 : 8;
    }
    base = base ? base : 10;

    unsigned digit = digit_in_base(c, base);
    if (digit >= base)
        return 0;
    uint64_t magnitude = 0;
    bool overflowed = false;
    const unsigned char *next = source->next, *stop = source->stop;
    do {
        if (__builtin_expect(magnitude < UINT64_MAX / LARGEST_BASE, true))
            magnitude = magnitude * base + digit;
        else if (__builtin_mul_overflow(magnitude, base, &magnitude) ||
                 __builtin_add_overflow(magnitude, digit, &magnitude))
            overflowed = true;
        c = syntax & IN_STRING ? *++next : source_step(source, &next, &stop);
    } while ((digit = digit_in_base(c, base)) < base);
    source->next = next;
    source_accept(source);
    return limited_to_range(magnitude, overflowed, negative, syntax & SIGNED_INTEGER);
}

#endif
