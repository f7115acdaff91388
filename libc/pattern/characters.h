// What regular expressions and file name patterns have in common.
#ifndef LIBC_PATTERN_CHARACTERS_H
#define LIBC_PATTERN_CHARACTERS_H

#include "libc/ctype/ascii.h"
#include <stddef.h>
#include <stdint.h>

// A byte that is not part of any UTF-8 character counts as this plus its value.
enum { STRAY_BYTE = 0x110000, FIRST_NON_ASCII = 0x80 };

int __lanec_take_long_character(const char **text, size_t room);

// Reads a character of at most `room` bytes, and steps over it.
static inline int take_character_within(const char **text, size_t room) {
    if ((unsigned char)**text < FIRST_NON_ASCII)
        return *(*text)++;
    return __lanec_take_long_character(text, room);
}

static inline int take_character(const char **text) {
    return take_character_within(text, SIZE_MAX);
}

enum bracket_syntax { FOLDS_CASE = 1, NEGATES_WITH_BANG = 2, HAS_ESCAPES = 4 };

struct bracket {
    const char *end; // after the ]
    int error;       // as regcomp gives it
    bool is_negated, matches;
};

// `text` is just past the [.
struct bracket __lanec_match_bracket(const char *text, int character, unsigned syntax);

#endif
