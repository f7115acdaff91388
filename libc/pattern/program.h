// A compiled regular expression, and the text that it runs on.
#ifndef LIBC_PATTERN_PROGRAM_H
#define LIBC_PATTERN_PROGRAM_H

#include "libc/pattern/characters.h"
#include <regex.h>

// Past these limits, which docs/functions.md states, a call gives REG_ESPACE.
enum { MOST_STEPS = 1 << 18, MOST_MATCHING_BYTES = 64 << 20, MOST_BACKTRACKING = 1 << 24 };

// Jumps are relative, so that code can be moved and copied.
enum step_kind {
    STEP_CHARACTER, // in lower case, if case is ignored
    STEP_ANY,
    STEP_SET,       // its index
    STEP_ACCEPT,    // Those up to here end a thread's moves at one place in the text.
    STEP_REFERENCE, // a group
    STEP_SAVE,      // twice a group for its start, and one more for its end
    STEP_ASSERT,    // an enum assertion
    STEP_JUMP,
    STEP_SKIP,   // goes on, or else jumps
    STEP_REPEAT, // jumps, or else goes on
};

// In the order of their letters in "^$`'bB<>".
enum assertion {
    LINE_START,
    LINE_END,
    TEXT_START,
    TEXT_END,
    WORD_EDGE,
    NO_WORD_EDGE,
    WORD_START,
    WORD_END
};

struct step {
    enum step_kind kind;
    int32_t value;
};

struct set {
    uint64_t ascii[2];
    const char *text; // what follows the [, for other characters
};

struct __lanec_regex {
    struct step *steps;
    struct set *sets;
    int32_t step_count, set_count;
    int flags;
    bool has_references;
    char pattern[];
};

struct subject {
    const struct __lanec_regex *program;
    const char *text;
    int32_t start, end; // `end` is INT32_MAX if a null ends it
    int flags;
    int32_t slot_count, *best; // the places that STEP_SAVE has noted, -1 until then
    bool wants_any;            // the first match found will do
};

enum { END_OF_TEXT = -1 };

// The character at *place, which it steps over, or END_OF_TEXT.
int __lanec_take_from(const struct subject *subject, int32_t *place);
bool __lanec_step_takes(const struct __lanec_regex *program, struct step step, int character);
bool __lanec_assertion_holds(const struct subject *subject, enum assertion assertion,
                             int32_t place);
// Keeps the match if it starts before the best, or is longer. Its end is in slot 1.
void __lanec_offer_match(struct subject *subject, const int32_t *slots);

// Each fills `best` if there is a match, and returns 0 or REG_ESPACE.
int __lanec_match_in_parallel(struct subject *subject);
int __lanec_match_by_backtracking(struct subject *subject);

#endif
