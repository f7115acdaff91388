// A character's later code units wait in the state's word for surrogates.
#define _GNU_SOURCE 1
#include "libc/wchar/utf8.h"
#include <uchar.h>
#include <wchar.h>

size_t mbrtoc8(char8_t *restrict unit, const char *restrict bytes, size_t size,
               mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    state = state ? state : &hidden;
    uint32_t units = state->__surrogate;
    size_t used = UTF8_FROM_EARLIER_CALL;
    if (!units) {
        wchar_t character = 0;
        if ((used = mbrtowc(&character, bytes, size, state)) > UTF8_MAX)
            return used;
        __lanec_utf8_encode((char *)&units, (uint32_t)character);
    }
    state->__surrogate = units >> 8;
    if (unit && bytes)
        *unit = (char8_t)units;
    return used;
}

size_t c8rtomb(char *restrict bytes, char8_t unit, mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    state = state ? state : &hidden;
    if (!bytes)
        return wcrtomb(NULL, 0, state);
    uint32_t character = 0;
    size_t used = __lanec_utf8_decode(&character, &(char){(char)unit}, 1, &state->__partial);
    return used == 1 ? __lanec_utf8_encode(bytes, character) : used == UTF8_INCOMPLETE ? 0 : used;
}
