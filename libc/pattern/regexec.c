// What the steps mean, and the choice between the two matchers.
#include "libc/pattern/program.h"
#include <stdlib.h>
#include <string.h>

static bool is_end(const struct subject *subject, int32_t place) {
    return place == subject->end || (subject->end == INT32_MAX && !subject->text[place]);
}

int __lanec_take_from(const struct subject *subject, int32_t *place) {
    if (is_end(subject, *place))
        return END_OF_TEXT;
    const char *next = subject->text + *place;
    int character = take_character_within(&next, (size_t)(subject->end - *place));
    *place = (int32_t)(next - subject->text);
    return character;
}

bool __lanec_step_takes(const struct __lanec_regex *program, struct step step, int character) {
    if (character == END_OF_TEXT)
        return false;
    if (step.kind == STEP_CHARACTER)
        return step.value == (program->flags & REG_ICASE ? ascii_lower(character) : character);
    if (step.kind == STEP_ANY)
        return character && !(character == '\n' && program->flags & REG_NEWLINE);
    const struct set *set = &program->sets[step.value];
    return character < FIRST_NON_ASCII ? set->ascii[character / 64] >> character % 64 & 1
                                       : __lanec_match_bracket(set->text, character, 0).matches;
}

static bool is_of_word(int c) {
    return c == '_' || (c > 0 && ascii_digit_value(c) < LARGEST_BASE);
}

__attribute__((noinline)) bool __lanec_assertion_holds(const struct subject *subject,
                                                       enum assertion assertion, int32_t place) {
    int before = place ? (unsigned char)subject->text[place - 1] : END_OF_TEXT;
    int after = is_end(subject, place) ? END_OF_TEXT : (unsigned char)subject->text[place];
    bool has_lines = subject->program->flags & REG_NEWLINE;
    switch (assertion) {
    case LINE_START:
        return before == END_OF_TEXT ? !(subject->flags & REG_NOTBOL) : has_lines && before == '\n';
    case LINE_END:
        return after == END_OF_TEXT ? !(subject->flags & REG_NOTEOL) : has_lines && after == '\n';
    case TEXT_START:
    case TEXT_END:
        return (assertion == TEXT_START ? before : after) == END_OF_TEXT;
    case WORD_EDGE:
    case NO_WORD_EDGE:
        return (is_of_word(before) != is_of_word(after)) == (assertion == WORD_EDGE);
    default:
        return is_of_word(before) != is_of_word(after) &&
               is_of_word(after) == (assertion == WORD_START);
    }
}

void __lanec_offer_match(struct subject *subject, const int32_t *slots) {
    int32_t *best = subject->best;
    if (best[0] < 0 || slots[0] < best[0] || (slots[0] == best[0] && slots[1] > best[1]))
        memcpy(best, slots, (size_t)subject->slot_count * sizeof *best);
}

int regexec(const regex_t *restrict regex, const char *restrict text, size_t count,
            regmatch_t *restrict matches, int flags) {
    const struct __lanec_regex *program = regex->__program;
    if (!program || flags & ~(REG_NOTBOL | REG_NOTEOL | REG_STARTEND))
        return REG_BADPAT;
    struct subject subject = {program, text, 0, INT32_MAX, .flags = flags};
    if (flags & REG_STARTEND) {
        subject.start = matches->rm_so;
        subject.end = matches->rm_eo;
    }
    if (subject.start < 0 || subject.start > subject.end)
        return REG_BADPAT;
    count = program->flags & REG_NOSUB ? 0 : count;
    size_t groups =
        program->has_references || count > regex->re_nsub ? regex->re_nsub + 1 : count + !count;
    subject.wants_any = !count;
    subject.slot_count = 2 * (int32_t)groups;
    int32_t *best = subject.best = malloc(2 * groups * sizeof *best);
    if (!best)
        return REG_ESPACE;
    memset(best, -1, 2 * groups * sizeof *best);
    int error = program->has_references ? __lanec_match_by_backtracking(&subject)
                                        : __lanec_match_in_parallel(&subject);
    error = !error && best[0] < 0 ? REG_NOMATCH : error;
    for (size_t i = 0; i < count && !error; i++)
        matches[i] = i < groups ? (regmatch_t){best[2 * i], best[2 * i + 1]} : (regmatch_t){-1, -1};
    free(best);
    return error;
}
