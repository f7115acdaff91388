// Substring search by a rolling hash, so that repetitive text does not make it quadratic.
#ifndef LIBC_STRING_SEARCH_H
#define LIBC_STRING_SEARCH_H

#include "libc/ctype/ascii.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum search_mode { SEARCH_MEMORY, SEARCH_STRING, SEARCH_STRING_ANY_CASE };

static inline uint32_t search_key(const void *bytes, size_t at, enum search_mode mode) {
    int byte = ((const unsigned char *)bytes)[at];
    return (uint32_t)(mode == SEARCH_STRING_ANY_CASE ? ascii_lower(byte) : byte);
}

static inline bool search_matches(const char *text, const void *needle, size_t size,
                                  enum search_mode mode) {
    for (size_t i = 0; i < size; i++)
        if (search_key(text, i, mode) != search_key(needle, i, mode))
            return false;
    return true;
}

// In the string modes `text` also ends at its terminator, and is read no further than the match.
static inline char *search(const char *text, size_t text_size, const void *needle, size_t size,
                           enum search_mode mode) {
    const uint32_t radix = 0x9e3779b1;
    uint32_t wanted = 0, window = 0, leaving_weight = 1;
    for (size_t i = 0; i < size; i++) {
        wanted = wanted * radix + search_key(needle, i, mode);
        leaving_weight *= radix;
    }
    for (size_t end = 0;; end++) {
        if (window == wanted && end >= size &&
            search_matches(text + end - size, needle, size, mode))
            return (char *)text + end - size;
        if (mode == SEARCH_MEMORY ? end == text_size : text[end] == '\0')
            return NULL;
        window = window * radix + search_key(text, end, mode);
        if (end >= size)
            window -= leaving_weight * search_key(text, end - size, mode);
    }
}

#endif
