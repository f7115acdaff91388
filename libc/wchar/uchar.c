#include "libc/wchar/utf8.h"
#include <errno.h>
#include <uchar.h>
#include <wchar.h>

enum {
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    HALF_BITS = 10,
    HALF_MASK = (1 << HALF_BITS) - 1,
    FIRST_PAIRED = 0x10000,
};

size_t mbrtoc32(char32_t *restrict unit, const char *restrict bytes, size_t size,
                mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    return mbrtowc((wchar_t *)unit, bytes, size, state ? state : &hidden);
}

size_t c32rtomb(char *restrict bytes, char32_t unit, mbstate_t *restrict state) {
    return wcrtomb(bytes, (wchar_t)unit, state);
}

size_t mbrtoc16(char16_t *restrict unit, const char *restrict bytes, size_t size,
                mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    state = state ? state : &hidden;
    char32_t character = state->__surrogate;
    size_t used = character ? UTF8_FROM_EARLIER_CALL : mbrtoc32(&character, bytes, size, state);
    state->__surrogate = 0;
    if (character >= FIRST_PAIRED) {
        state->__surrogate = LOW_SURROGATE | (character & HALF_MASK);
        character = HIGH_SURROGATE | (character - FIRST_PAIRED) >> HALF_BITS;
    }
    if (unit && bytes && used != UTF8_INVALID && used != UTF8_INCOMPLETE)
        *unit = (char16_t)character;
    return used;
}

size_t c16rtomb(char *restrict bytes, char16_t unit, mbstate_t *restrict state) {
    static _Thread_local mbstate_t hidden;
    state = state ? state : &hidden;
    unsigned high = state->__surrogate, kind = unit & ~(unsigned)HALF_MASK;
    state->__surrogate = 0;
    if (!bytes || (!high && kind != HIGH_SURROGATE))
        return c32rtomb(bytes, unit, state);
    if (!high) {
        state->__surrogate = unit;
        return 0;
    }
    if (kind != LOW_SURROGATE) {
        errno = EILSEQ;
        return UTF8_INVALID;
    }
    return c32rtomb(bytes, FIRST_PAIRED + ((high & HALF_MASK) << HALF_BITS | (unit & HALF_MASK)),
                    state);
}
