#include "libc/string/words.h"
#include <string.h>

__attribute__((noinline)) static const char *find_last(const char *text, int wanted,
                                                       const char *found) {
    uint64_t pattern = in_every_byte(wanted), ends = 0, last_marks = 0;
    for (text += first_word_offset(text); !ends; text += WORD) {
        ends = mark_first_zero(word_at(text));
        uint64_t up_to_the_end = ends ^ (ends - 1);
        uint64_t marks = mark_all_zeros(word_at(text) ^ pattern) & up_to_the_end;
        found = marks ? text : found;
        last_marks = marks ? marks : last_marks;
    }
    return last_marks ? found + last_marked(last_marks) : found;
}

char *strrchr(const char *text, int wanted) {
    int found = -1;
    FOR_EACH_LEADING_BYTE(i) {
        found = text[i] == (char)wanted ? (int)i : found;
        if (!text[i])
            return found < 0 ? NULL : (char *)text + found;
    }
    return (char *)find_last(text, wanted, found < 0 ? NULL : text + found);
}
