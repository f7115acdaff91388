#ifndef LIBC_STRING_TOKEN_H
#define LIBC_STRING_TOKEN_H

#include <string.h>

// Ends `text` at its first delimiter. Returns what follows, or NULL if there was no delimiter.
static inline char *cut_at_delimiter(char *text, const char *delimiters) {
    char *end = strpbrk(text, delimiters);
    if (end)
        *end++ = '\0';
    return end;
}

static inline char *next_token(char *text, const char *delimiters, char **rest) {
    if (!text && !(text = *rest))
        return NULL;
    text += strspn(text, delimiters);
    // Programs read *rest as "the rest of the line", so it stays a string to the end.
    *rest = cut_at_delimiter(text, delimiters);
    if (!*rest)
        *rest = text + strlen(text);
    return *text ? text : NULL;
}

#endif
