#include "libc/wchar/utf8.h"
#include <errno.h>
#include <stdbool.h>

enum { PAYLOAD_BITS = 6, PAYLOAD_MASK = 0x3f, CONTINUATION = 0x80, LAST_CHARACTER = 0x10ffff };

// A decoder's state is the bits so far, above the sequence's length and the bytes still missing.
enum { MISSING_MASK = 3, LENGTH_SHIFT = 2, LENGTH_MASK = 7, BITS_SHIFT = 5 };

static bool is_surrogate(uint32_t character) {
    return character >= 0xd800 && character <= 0xdfff;
}

static unsigned encoded_size(uint32_t character) {
    return 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

static size_t invalid(void) {
    errno = EILSEQ;
    return UTF8_INVALID;
}

__attribute__((noinline)) size_t __lanec_utf8_encode(char *bytes, uint32_t character) {
    if (character > LAST_CHARACTER || is_surrogate(character))
        return invalid();
    unsigned size = encoded_size(character);
    for (unsigned i = size - 1; i > 0; i--, character >>= PAYLOAD_BITS)
        bytes[i] = (char)(CONTINUATION | (character & PAYLOAD_MASK));
    bytes[0] = (char)(size == 1 ? character : 0xff00U >> size | character);
    return size;
}

// Whether some ending makes this the shortest encoding of a character.
static bool can_finish(uint32_t bits, unsigned length, unsigned missing) {
    uint32_t lowest = bits << PAYLOAD_BITS * missing;
    uint32_t highest = lowest | ((1U << PAYLOAD_BITS * missing) - 1);
    return lowest <= LAST_CHARACTER && encoded_size(highest) >= length &&
           !(is_surrogate(lowest) && is_surrogate(highest));
}

size_t __lanec_utf8_decode(uint32_t *character, const char *bytes, size_t size, unsigned *state) {
    unsigned missing = *state & MISSING_MASK, length = *state >> LENGTH_SHIFT & LENGTH_MASK;
    uint32_t bits = *state >> BITS_SHIFT;
    *state = 0;
    for (size_t used = 0; used < size;) {
        uint32_t byte = (unsigned char)bytes[used++];
        unsigned leading_ones = (unsigned)__builtin_clz(~(byte << 24));
        if ((leading_ones == 1) != (missing > 0) || leading_ones > UTF8_MAX)
            return invalid();
        if (missing > 0) {
            bits = bits << PAYLOAD_BITS | (byte & PAYLOAD_MASK);
            missing--;
        } else {
            bits = byte & 0x7fU >> leading_ones;
            length = leading_ones ? leading_ones : 1;
            missing = length - 1;
        }
        if (!can_finish(bits, length, missing))
            return invalid();
        if (missing == 0) {
            *character = bits;
            return used;
        }
    }
    *state = bits << BITS_SHIFT | length << LENGTH_SHIFT | missing;
    return UTF8_INCOMPLETE;
}
