// The classes, cases, widths and ASCII spellings of characters beyond ASCII. The build generates
// the tables.
#ifndef LIBC_WCHAR_UNICODE_H
#define LIBC_WCHAR_UNICODE_H

#include <stdint.h>

// A table is a rising list of runs. Each has its first character, and a value for all of them.
enum { UNICODE_VALUE_BITS = 11 };
#define UNICODE_RUN(first, value) ((uint32_t)(first) << UNICODE_VALUE_BITS | (value))

struct unicode_table {
    const uint32_t *runs;
    uint32_t count;
};

// Only ASCII has digits.
enum {
    UNICODE_alpha = 1,
    UNICODE_alnum = UNICODE_alpha,
    UNICODE_blank = 2,
    UNICODE_cntrl = 4,
    UNICODE_digit = 0,
    UNICODE_graph = 8,
    UNICODE_lower = 16,
    UNICODE_print = 32,
    UNICODE_punct = 64,
    UNICODE_space = 128,
    UNICODE_upper = 256,
    UNICODE_xdigit = 0,
};

// The values of the first are those bits. The others give an index of what to add to a character.
extern const struct unicode_table __lanec_unicode_classes, __lanec_unicode_to_lower,
    __lanec_unicode_to_upper;
extern const int32_t __lanec_unicode_shifts[];

// The value is wcwidth's, plus one.
extern const struct unicode_table __lanec_unicode_widths;

// For iconv's //TRANSLIT in each locale. The value is an index of where the spelling starts.
extern const struct unicode_table __lanec_unicode_spelled_in_c, __lanec_unicode_spelled_in_utf8;
extern const uint16_t __lanec_unicode_spelling_starts[];
extern const char __lanec_unicode_spellings[];

enum { LAST_UNICODE_CHARACTER = 0x10ffff };

// The character must be beyond ASCII.
uint32_t __lanec_unicode_look_up(const uint32_t *runs, uint32_t count, uint32_t character);

static inline uint32_t unicode_value(const struct unicode_table *table, uint32_t character) {
    return __lanec_unicode_look_up(table->runs, table->count, character);
}

#endif
