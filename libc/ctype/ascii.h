// Character classes for the library's own use, where a call would cost more than the test.
#ifndef LIBC_CTYPE_ASCII_H
#define LIBC_CTYPE_ASCII_H

#include <stdbool.h>

static inline bool ascii_between(int c, int first, int last) {
    return (unsigned)c - (unsigned)first <= (unsigned)(last - first);
}

static inline bool ascii_is_digit(int c) {
    return ascii_between(c, '0', '9');
}

static inline bool ascii_is_space(int c) {
    return c == ' ' || ascii_between(c, '\t', '\r');
}

static inline int ascii_lower(int c) {
    return ascii_between(c, 'A', 'Z') ? c - 'A' + 'a' : c;
}

static inline int ascii_upper(int c) {
    return ascii_between(c, 'a', 'z') ? c - 'a' + 'A' : c;
}

enum { LARGEST_BASE = 36 };

// The value of a digit or letter; LARGEST_BASE for anything else.
static inline unsigned ascii_digit_value(int c) {
    if (ascii_is_digit(c))
        return (unsigned)(c - '0');
    int letter = c | ('a' - 'A');
    return ascii_between(letter, 'a', 'z') ? (unsigned)(letter - 'a' + 10) : LARGEST_BASE;
}

#endif
