// Reads a specification and finds its argument, for the narrow and the wide scanf.
#ifndef LIBC_FORMAT_SCAN_SPEC_H
#define LIBC_FORMAT_SCAN_SPEC_H

#include "libc/format/arguments.h"
#include "libc/format/scan.h"
#include "libc/format/specification.h"
#include <string.h>

#define UNLIMITED_WIDTH SIZE_MAX

static const char *parse_set(const char *format, struct scan_spec *spec) {
    spec->set = format;
    format += *format == '^';
    format += *format == ']';
    spec->set_end = strchr(format, ']');
    return spec->set_end ? spec->set_end + 1 : NULL;
}

static bool is_conversion(char c) {
    uint64_t others = BOTH_CASES('c') | BOTH_CASES('s') | LETTER('b') | LETTER('p') | LETTER('n');
    return letter_set(c) & (INTEGER_LETTERS | FLOAT_LETTERS | others) || c == '[' || c == '%';
}

// `format` is just past the %. Returns the text after the specification, or NULL if it is invalid.
__attribute__((unused)) static const char *parse_spec(const char *format, struct scan_spec *spec) {
    unsigned width = 0;
    spec->position = 0;
    spec->assigns = true;
    if (*format < 'A') {
        spec->position = parse_position(&format);
        for (; *format == '*' || *format == '\''; format++)
            spec->assigns &= *format != '*';
        width = parse_number(&format);
    }
    spec->allocates = *format == 'm';
    format += spec->allocates;
    spec->size = parse_length(&format);
    char conversion = *format++;
    if (conversion == 'C' || conversion == 'S')
        spec->size = 8;
    if (!is_conversion(conversion) || !spec->size || spec->position > NL_ARGMAX)
        return NULL;
    spec->conversion = (char)ascii_lower(conversion);
    spec->width = width ? width : spec->conversion == 'c' ? 1 : UNLIMITED_WIDTH;
    spec->assigns &= conversion != '%';
    return conversion == '[' ? parse_set(format, spec) : format;
}

__attribute__((unused)) static void *object_at(va_list all, unsigned position) {
    va_list rest;
    copy_arguments(&rest, all);
    void *object = NULL;
    while (position-- > 0)
        object = va_arg(rest, void *);
    return object;
}

#endif
