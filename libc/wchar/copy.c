#include "libc/wchar/length.h"
#include <stdint.h>
#include <string.h>

wchar_t *wmemcpy(wchar_t *restrict to, const wchar_t *restrict from, size_t count) {
    return memcpy(to, from, count * sizeof *to);
}

wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
    return memmove(to, from, count * sizeof *to);
}

wchar_t *wmemset(wchar_t *to, wchar_t value, size_t count) {
    while (count-- > 0)
        to[count] = value;
    return to;
}

wchar_t *wcscpy(wchar_t *restrict to, const wchar_t *restrict from) {
    return wmemcpy(to, from, wcslen(from) + 1);
}

wchar_t *wcsncpy(wchar_t *restrict to, const wchar_t *restrict from, size_t count) {
    size_t length = wide_length_up_to(from, count);
    wmemset(to + length, L'\0', count - length);
    return wmemcpy(to, from, length);
}

wchar_t *wcsncat(wchar_t *restrict to, const wchar_t *restrict from, size_t limit) {
    size_t length = wide_length_up_to(from, limit);
    wmemcpy(to + wcslen(to), from, length)[length] = L'\0';
    return to;
}

wchar_t *wcscat(wchar_t *restrict to, const wchar_t *restrict from) {
    return wcsncat(to, from, SIZE_MAX);
}

size_t wcsxfrm(wchar_t *restrict to, const wchar_t *restrict from, size_t room) {
    size_t length = wcslen(from);
    if (length < room)
        wmemcpy(to, from, length + 1);
    return length;
}
