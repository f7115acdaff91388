#include "libc/wchar/length.h"
#include <stdbool.h>
#include <stdint.h>

wchar_t *wmemchr(const wchar_t *items, wchar_t wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (items[i] == wanted)
            return (wchar_t *)items + i;
    return NULL;
}

size_t wcslen(const wchar_t *text) {
    return wide_length_up_to(text, SIZE_MAX);
}

size_t wcsnlen(const wchar_t *text, size_t limit) {
    return wide_length_up_to(text, limit);
}

wchar_t *wcschr(const wchar_t *text, wchar_t wanted) {
    while (*text && *text != wanted)
        text++;
    return *text == wanted ? (wchar_t *)text : NULL;
}

wchar_t *wcsrchr(const wchar_t *text, wchar_t wanted) {
    for (size_t i = wcslen(text) + 1; i-- > 0;)
        if (text[i] == wanted)
            return (wchar_t *)text + i;
    return NULL;
}

static size_t span(const wchar_t *text, const wchar_t *members, bool inside) {
    size_t length = 0;
    while (text[length] && (wcschr(members, text[length]) != NULL) == inside)
        length++;
    return length;
}

size_t wcsspn(const wchar_t *text, const wchar_t *accepted) {
    return span(text, accepted, true);
}

size_t wcscspn(const wchar_t *text, const wchar_t *rejected) {
    return span(text, rejected, false);
}

wchar_t *wcspbrk(const wchar_t *text, const wchar_t *wanted) {
    text += wcscspn(text, wanted);
    return *text ? (wchar_t *)text : NULL;
}

wchar_t *wcsstr(const wchar_t *text, const wchar_t *needle) {
    for (size_t length = wcslen(needle); wcsncmp(text, needle, length) != 0; text++)
        if (!*text)
            return NULL;
    return (wchar_t *)text;
}

wchar_t *wcstok(wchar_t *restrict text, const wchar_t *restrict delimiters,
                wchar_t **restrict rest) {
    if (!text && !(text = *rest))
        return NULL;
    text += wcsspn(text, delimiters);
    *rest = wcspbrk(text, delimiters);
    if (*rest)
        *(*rest)++ = L'\0';
    return *text ? text : NULL;
}
