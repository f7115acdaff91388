#ifndef LIBC_WCHAR_LENGTH_H
#define LIBC_WCHAR_LENGTH_H

#include <wchar.h>

// wcsnlen, for ISO functions: a program may give that name another meaning.
static inline size_t wide_length_up_to(const wchar_t *text, size_t limit) {
    const wchar_t *end = wmemchr(text, L'\0', limit);
    return end ? (size_t)(end - text) : limit;
}

#endif
