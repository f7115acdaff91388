#include "libc/ctype/ascii.h"
#include <ctype.h>

int isalnum(int c) {
    return ascii_digit_value(c) < LARGEST_BASE;
}

int isalpha(int c) {
    return ascii_between(ascii_lower(c), 'a', 'z');
}

int isascii(int c) {
    return ascii_between(c, 0, 0x7f);
}

int isblank(int c) {
    return c == ' ' || c == '\t';
}

int iscntrl(int c) {
    return ascii_between(c, 0, 0x1f) || c == 0x7f;
}

int isdigit(int c) {
    return ascii_is_digit(c);
}

int isgraph(int c) {
    return ascii_between(c, '!', '~');
}

int islower(int c) {
    return ascii_between(c, 'a', 'z');
}

int isprint(int c) {
    return ascii_between(c, ' ', '~');
}

int ispunct(int c) {
    return isgraph(c) && !isalnum(c);
}

int isspace(int c) {
    return ascii_is_space(c);
}

int isupper(int c) {
    return ascii_between(c, 'A', 'Z');
}

int isxdigit(int c) {
    return ascii_digit_value(c) < 16;
}
