#ifndef LIBC_STRING_LENGTH_H
#define LIBC_STRING_LENGTH_H

#include <stddef.h>

// strnlen, for ISO functions: a program may give that name another meaning.
static inline size_t length_up_to(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

#endif
