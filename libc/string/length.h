#ifndef LIBC_STRING_LENGTH_H
#define LIBC_STRING_LENGTH_H

#include <string.h>

// strnlen, for ISO functions: a program may give that name another meaning.
static inline size_t length_up_to(const char *text, size_t limit) {
    const char *end = memchr(text, '\0', limit);
    return end ? (size_t)(end - text) : limit;
}

#endif
