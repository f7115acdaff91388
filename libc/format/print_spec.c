#include "libc/format/print.h"
#include "libc/format/specification.h"
#include <errno.h>

static unsigned flag_of(char c) {
    const unsigned all =
        SPACE_FOR_PLUS | ALTERNATE_FORM | GROUP_THOUSANDS | SHOW_PLUS | ALIGN_LEFT | PAD_WITH_ZEROS;
    return ascii_between(c, ' ', '0') ? all & 1U << (c - ' ') : 0;
}

static int parse_source(const char **format) {
    unsigned position = parse_position(format);
    return position > INT_MAX ? INT_MAX : (int)position;
}

// A width or precision: digits, "*" or "*N$".
static unsigned parse_amount(const char **format, int *from) {
    if (**format != '*')
        return parse_number(format);
    ++*format;
    *from = parse_source(format);
    return 0;
}

static enum argument_type type_of(int conversion, unsigned size) {
    uint64_t letter = letter_set(conversion);
    if (letter & FLOAT_LETTERS)
        return DOUBLE_ARGUMENT;
    if (letter & (LETTER('s') | LETTER('p') | LETTER('n')))
        return LONG_ARGUMENT;
    if (conversion == '%' || conversion == 'm')
        return NO_ARGUMENT;
    return size == 8 && conversion != 'c' ? LONG_ARGUMENT : INT_ARGUMENT;
}

__attribute__((noinline)) const char *__lanec_parse_print_spec(const char *format,
                                                               struct print_spec *spec) {
    unsigned flags = 0, width = 0, precision = 0;
    spec->precision = -1;
    spec->width_from = spec->precision_from = IN_FORMAT;
    spec->value_from = NEXT_ARGUMENT;
    if (*format < 'A') {
        // Digits that come first are a width, unless a $ makes them a position.
        if (ascii_between(*format, '1', '9'))
            width = parse_number(&format);
        if (width && *format == '$') {
            spec->value_from = width > INT_MAX ? INT_MAX : (int)width;
            width = 0;
            format++;
        }
        if (!width && *format != '.') {
            for (; flag_of(*format); format++)
                flags |= flag_of(*format);
            width = parse_amount(&format, &spec->width_from);
        }
        if (*format == '.') {
            format++;
            precision = parse_amount(&format, &spec->precision_from);
            spec->precision = (int)precision;
        }
    }
    unsigned size = parse_length(&format);
    int conversion = (unsigned char)*format;
    if ((width | precision) > INT_MAX || !size || !conversion) {
        errno = size && conversion ? EOVERFLOW : EINVAL;
        return NULL;
    }
    if (conversion == 'C' || conversion == 'S') {
        conversion = ascii_lower(conversion);
        size = 8;
    }
    spec->flags = flags;
    spec->width = (int)width;
    spec->size = size;
    spec->conversion = conversion;
    spec->type = type_of(conversion, size);
    return format + 1;
}
