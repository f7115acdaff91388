// Stands in for printf in csmith's programs, which print nothing but their checksum. Linking the
// real one would take longer than compiling them.
#ifndef TEST_CSMITH_PRINT_CHECKSUM_H
#define TEST_CSMITH_PRINT_CHECKSUM_H

#include <stdarg.h>
#include <stdio.h>

static int print_checksum(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    unsigned checksum = va_arg(arguments, unsigned);
    va_end(arguments);
    char digits[9] = "";
    for (int i = 8; i--; checksum /= 16)
        digits[i] = "0123456789ABCDEF"[checksum % 16];
    return puts(digits);
}

#define printf print_checksum

#endif
