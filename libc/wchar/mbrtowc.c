#include "libc/wchar/utf8.h"
#include <stdio.h>
#include <wchar.h>

size_t mbrtowc(wchar_t *restrict wide, const char *restrict bytes, size_t size,
               mbstate_t *restrict state) {
    static _Thread_local unsigned hidden;
    uint32_t character = 0;
    size_t used = __lanec_utf8_decode(&character, bytes ? bytes : "", bytes ? size : 1,
                                      state ? &state->__partial : &hidden);
    if (used > UTF8_MAX)
        return used;
    if (wide && bytes)
        *wide = (wchar_t)character;
    return character ? used : 0;
}

size_t mbrlen(const char *restrict bytes, size_t size, mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    return mbrtowc(NULL, bytes, size, state ? state : &hidden);
}

// Stops only between characters, so it has no state to hide.
size_t mbsrtowcs(wchar_t *restrict wide, const char **restrict text, size_t room,
                 mbstate_t *restrict state) {
    mbstate_t own = state ? *state : (mbstate_t){0};
    const char *next = *text;
    size_t count = 0;
    for (; !wide || count < room; count++) {
        size_t used = mbrtowc(wide ? wide + count : NULL, next, UTF8_MAX, &own);
        if (used == UTF8_INVALID || used == 0) {
            count = used ? UTF8_INVALID : count;
            next = used ? next : NULL;
            break;
        }
        next += used;
    }
    if (wide)
        *text = next;
    if (wide && state)
        *state = own;
    return count;
}

int mbsinit(const mbstate_t *state) {
    return !state || (state->__partial == 0 && state->__surrogate == 0);
}

wint_t btowc(int byte) {
    return byte != EOF && (unsigned char)byte < 0x80 ? (unsigned char)byte : WEOF;
}
