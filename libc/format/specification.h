// The parts of a conversion specification that printf and scanf spell alike.
#ifndef LIBC_FORMAT_SPECIFICATION_H
#define LIBC_FORMAT_SPECIFICATION_H

#include "libc/ctype/ascii.h"
#include <limits.h>
#include <stdint.h>

// A set of letters has a bit for each, so that one test tells a letter's kind.
#define LETTER(letter) (UINT64_C(1) << ((letter) - 'A'))
#define BOTH_CASES(letter) (LETTER(letter) | LETTER((letter) - 'a' + 'A'))
#define FLOAT_LETTERS (BOTH_CASES('a') | BOTH_CASES('e') | BOTH_CASES('f') | BOTH_CASES('g'))
#define INTEGER_LETTERS (LETTER('d') | LETTER('i') | LETTER('o') | LETTER('u') | BOTH_CASES('x'))
#define LENGTH_LETTERS                                                                             \
    (LETTER('h') | LETTER('j') | BOTH_CASES('l') | LETTER('q') | LETTER('t') | LETTER('w') |       \
     LETTER('z'))

// The set of that one letter, or for most other characters the empty set.
static inline uint64_t letter_set(int c) {
    return ascii_between(c, 'A', 'z') ? LETTER(c) : 0;
}

// Reads digits, if any. Too large a number comes back as more than INT_MAX.
static inline unsigned parse_number(const char **format) {
    unsigned number = 0;
    for (; ascii_is_digit(**format); ++*format)
        number = number > INT_MAX / 10 ? UINT_MAX : number * 10 + (unsigned)(**format - '0');
    return number;
}

// Reads "N$" and returns N, or reads nothing and returns 0.
static inline unsigned parse_position(const char **format) {
    const char *next = *format;
    unsigned position = parse_number(&next);
    if (position == 0 || *next != '$')
        return 0;
    *format = next + 1;
    return position;
}

// Reads a length modifier, if any, and returns the size in bytes of the integer it names; 0 if
// there is no such integer. For characters and floats, 8 means wchar_t and double.
static inline unsigned parse_length(const char **format) {
    char letter = **format;
    if (!(letter_set(letter) & LENGTH_LETTERS))
        return sizeof(int);
    ++*format;
    if (letter == 'h' || letter == 'l') {
        bool doubled = **format == letter;
        *format += doubled;
        return letter == 'l' ? 8 : 2 - doubled;
    }
    if (letter != 'w')
        return 8;
    *format += **format == 'f'; // the fast types are the exact ones
    unsigned bits = parse_number(format);
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? bits / 8 : 0;
}

// Stores the low bits in an integer, a float or a pointer of `size` bytes.
static inline void store_bits(void *object, unsigned size, uint64_t bits) {
    if (size == 1)
        __builtin_memcpy(object, &bits, 1);
    else if (size == 2)
        __builtin_memcpy(__builtin_assume_aligned(object, 2), &bits, 2);
    else if (size == 4)
        __builtin_memcpy(__builtin_assume_aligned(object, 4), &bits, 4);
    else
        __builtin_memcpy(__builtin_assume_aligned(object, 8), &bits, 8);
}

#endif
