#include "libc/string/byte_set.h"
#include "libc/string/words.h"
#include <string.h>

// A set of up to this many members is packed in 32 bits, the last one repeated to fill them.
enum { FEW_MEMBERS = 4 };

// For a text whose first LEAD bytes are in the span.
__attribute__((noinline)) static size_t span_in_words(const char *text, uint32_t members,
                                                      bool inside) {
    for (size_t length = first_word_offset(text);; length += WORD) {
        uint64_t bytes = word_at(text + length), marks = 0;
#pragma unroll FEW_MEMBERS
        for (int i = 0; i < FEW_MEMBERS; i++)
            marks |= mark_all_zeros(bytes ^ in_every_byte((int)(members >> 8 * i)));
        uint64_t stops = inside ? marks ^ in_every_byte(0x80) : marks | mark_first_zero(bytes);
        if (stops)
            return length + first_marked(stops);
    }
}

__attribute__((noinline)) static size_t span_of_many(const char *text, const char *members,
                                                     bool inside) {
    struct byte_set set = {0};
    for (; *members; members++)
        byte_set_add(&set, (unsigned char)*members);
    size_t length = 0;
    while (text[length] && byte_set_has(&set, (unsigned char)text[length]) == inside)
        length++;
    return length;
}

__attribute__((always_inline)) static inline size_t span(const char *text, const char *members,
                                                         bool inside) {
    uint32_t packed = 0, last = 0;
    const char *rest = members;
#pragma unroll FEW_MEMBERS
    for (int i = 0; i < FEW_MEMBERS; i++) {
        last = *rest ? (unsigned char)*rest++ : last;
        packed = packed << 8 | last;
    }
    if (*rest)
        return span_of_many(text, members, inside);
    FOR_EACH_LEADING_BYTE(i) {
        bool is_member = (uint32_t)mark_first_zero(packed ^ in_every_byte(text[i]));
        if ((is_member != inside) | !text[i])
            return i;
    }
    return span_in_words(text, packed, inside);
}

size_t strspn(const char *text, const char *accepted) {
    return span(text, accepted, true);
}

size_t strcspn(const char *text, const char *rejected) {
    if (!rejected[0] || !rejected[1])
        return (size_t)(find_or_end(text, rejected[0]) - text);
    return span(text, rejected, false);
}
