// Runs of digits compare as numbers. One with a leading zero is a fraction, and comes first.
#define _GNU_SOURCE 1
#include "libc/ctype/ascii.h"
#include <string.h>

int strverscmp(const char *left, const char *right) {
    size_t at = 0, start = 0; // of the first difference, and of the digits that lead up to it
    for (; left[at] == right[at]; at++) {
        if (!left[at])
            return 0;
        start = ascii_is_digit(left[at]) ? start : at + 1;
    }
    int order = (unsigned char)left[at] - (unsigned char)right[at];
    if (ascii_between(left[start], '1', '9') && ascii_between(right[start], '1', '9')) {
        while (ascii_is_digit(left[at]) && ascii_is_digit(right[at]))
            at++;
        return ascii_is_digit(left[at]) ? 1 : ascii_is_digit(right[at]) ? -1 : order;
    }
    bool follows_only_zeros = start < at && strspn(left + start, "0") >= at - start;
    if (follows_only_zeros && ascii_is_digit(left[at]) != ascii_is_digit(right[at]))
        return ascii_is_digit(left[at]) ? -1 : 1;
    return order;
}
