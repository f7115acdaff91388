// Substring search. It skips in words to where the needle's first byte is, and turns to a rolling
// hash once false starts pile up, so that repetitive text does not make it quadratic.
#ifndef LIBC_STRING_SEARCH_H
#define LIBC_STRING_SEARCH_H

#include "libc/ctype/ascii.h"
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum search_mode { SEARCH_MEMORY, SEARCH_STRING, SEARCH_STRING_ANY_CASE };

static inline uint32_t search_key(const void *bytes, size_t at, enum search_mode mode) {
    int byte = ((const unsigned char *)bytes)[at];
    return (uint32_t)(mode == SEARCH_STRING_ANY_CASE ? ascii_lower(byte) : byte);
}

// A string's end differs from every byte of the needle, so this stops there.
static inline size_t matching_bytes(const char *text, const void *needle, size_t size,
                                    enum search_mode mode) {
    size_t i = 0;
    while (i < size && search_key(text, i, mode) == search_key(needle, i, mode))
        i++;
    return i;
}

// In the string modes `text` also ends at its terminator, and is read no further than the match.
static inline char *search_by_hash(const char *text, size_t text_size, const void *needle,
                                   size_t size, enum search_mode mode) {
    const uint32_t radix = 0x9e3779b1;
    uint32_t wanted = 0, window = 0, leaving_weight = 1;
    for (size_t i = 0; i < size; i++) {
        wanted = wanted * radix + search_key(needle, i, mode);
        leaving_weight *= radix;
    }
    for (size_t end = 0;; end++) {
        if (window == wanted && end >= size &&
            matching_bytes(text + end - size, needle, size, mode) == size)
            return (char *)text + end - size;
        if (mode == SEARCH_MEMORY ? end == text_size : text[end] == '\0')
            return NULL;
        window = window * radix + search_key(text, end, mode);
        if (end >= size)
            window -= leaving_weight * search_key(text, end - size, mode);
    }
}

// For the modes in which case matters.
static inline char *search(const char *text, size_t text_size, const char *needle, size_t size,
                           enum search_mode mode) {
    enum { FALSE_START = 2, ALLOWANCE = 16 }; // in bytes hashed for the same cost
    if (size == 0 || size > text_size)
        return size ? NULL : (char *)text;
    size_t at = 0;
    for (size_t wasted = 0; wasted <= at + ALLOWANCE; at++) {
        const char *start = mode == SEARCH_MEMORY
                                ? memchr(text + at, *needle, text_size - size + 1 - at)
                                : strchr(text + at, *needle);
        if (!start)
            return NULL;
        size_t matched = matching_bytes(start, needle, size, mode);
        if (matched == size)
            return (char *)start;
        wasted += matched + FALSE_START;
        at = (size_t)(start - text);
    }
    return search_by_hash(text + at, text_size - at, needle, size, mode);
}

#endif
