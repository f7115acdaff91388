#include "libc/ctype/ascii.h"
#include <ctype.h>

int toascii(int c) {
    return c & 0x7f;
}

int tolower(int c) {
    return ascii_lower(c);
}

int toupper(int c) {
    return ascii_upper(c);
}
