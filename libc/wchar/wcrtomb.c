// Encoding UTF-8 needs no state.
#include "libc/wchar/utf8.h"
#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

size_t wcrtomb(char *restrict bytes, wchar_t wide, mbstate_t *restrict state) {
    if (state && (!bytes || !wide))
        *state = (mbstate_t){0};
    return bytes ? __lanec_utf8_encode(bytes, (uint32_t)wide) : 1;
}

size_t wcsrtombs(char *restrict text, const wchar_t **restrict wide, size_t room,
                 mbstate_t *restrict state) {
    size_t length = 0;
    for (const wchar_t *next = *wide; !text || length < room;) {
        char bytes[UTF8_MAX];
        size_t size = wcrtomb(bytes, *next, state);
        if (size == UTF8_INVALID)
            return size;
        if (text && size > room - length)
            break;
        bool is_last = *next++ == L'\0';
        if (text) {
            for (size_t i = 0; i < size; i++)
                text[length + i] = bytes[i];
            *wide = is_last ? NULL : next;
        }
        if (is_last)
            break;
        length += size;
    }
    return length;
}

int wctob(wint_t wide) {
    return (uint32_t)wide < 0x80 ? (int)wide : EOF;
}
