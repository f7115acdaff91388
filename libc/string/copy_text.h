// Copying up to a terminator, in one pass.
#ifndef LIBC_STRING_COPY_TEXT_H
#define LIBC_STRING_COPY_TEXT_H

#include "libc/string/words.h"

// Goes on from LONG_LEAD bytes that are copied. Each aligned word of the target joins two of the
// source, until one of those holds the last byte. A constant limit of SIZE_MAX compiles to no test.
__attribute__((noinline)) static size_t
copy_rest_until(char *restrict to, const char *restrict from, char last, size_t limit) {
    size_t done = LONG_LEAD - (uintptr_t)to % WORD, skipped = (uintptr_t)(from + done) % WORD;
    const char *source = from - skipped;
    uint64_t pattern = in_every_byte(last), loaded = word_at(source + done);
    if (!mark_first_zero(loaded ^ pattern))
        for (; limit == SIZE_MAX || limit - done > WORD; done += WORD) {
            uint64_t next = word_at(source + done + WORD);
            if (mark_first_zero(next ^ pattern))
                break;
            *(word *)(to + done) = joined(loaded, next, skipped);
            loaded = next;
        }
    done = done > LONG_LEAD ? done : LONG_LEAD;
    while ((limit == SIZE_MAX || done != limit) && (to[done] = from[done]) != last)
        done++;
    return done;
}

// Copies up to `limit` bytes, and stops after one that is `last`. Returns how many came before it.
static inline size_t copy_until(char *restrict to, const char *restrict from, char last,
                                size_t limit) {
#pragma unroll LONG_LEAD
    for (size_t i = 0; i < LONG_LEAD; i++)
        if (i == limit || (to[i] = from[i]) == last)
            return i;
    return limit == LONG_LEAD ? limit : copy_rest_until(to, from, last, limit);
}

#endif
