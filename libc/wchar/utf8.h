// UTF-8, the library's only multibyte encoding. Failures set errno to EILSEQ.
#ifndef LIBC_WCHAR_UTF8_H
#define LIBC_WCHAR_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4 };

#define UTF8_INVALID ((size_t)-1)
#define UTF8_INCOMPLETE ((size_t)-2)
#define UTF8_FROM_EARLIER_CALL ((size_t)-3)

// Returns the number of bytes written, or UTF8_INVALID.
size_t __lanec_utf8_encode(char *bytes, uint32_t character);

// Returns how many of the bytes finished a character, or UTF8_INVALID, or UTF8_INCOMPLETE after
// taking them all into *state. The state is 0 between characters.
size_t __lanec_utf8_decode(uint32_t *character, const char *bytes, size_t size, unsigned *state);

#endif
