#include "libc/string/words.h"

__attribute__((noinline)) size_t __lanec_long_length(const char *text) {
    const char *next = text + first_word_offset(text);
    uint64_t ends;
    while (!(ends = mark_first_zero(word_at(next))))
        next += WORD;
    return (size_t)(next - text) + first_marked(ends);
}

__attribute__((noinline)) char *__lanec_find_in_long_text(const char *text, int wanted) {
    uint64_t pattern = in_every_byte(wanted);
    for (text += first_word_offset(text);; text += WORD) {
        uint64_t stops = mark_first_zero(word_at(text)) | mark_first_zero(word_at(text) ^ pattern);
        if (stops)
            return (char *)text + first_marked(stops);
    }
}
