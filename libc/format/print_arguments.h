// Reads a specification and its arguments, for the narrow and the wide printf.
#ifndef LIBC_FORMAT_PRINT_ARGUMENTS_H
#define LIBC_FORMAT_PRINT_ARGUMENTS_H

#include "libc/format/print.h"
#include "libc/format/specification.h"
#include <errno.h>

struct arguments {
    const char *format;
    va_list all, rest;
};

__attribute__((noinline)) static bool go_to_argument(struct arguments *arguments, int position) {
    copy_arguments(&arguments->rest, arguments->all);
    return __lanec_skip_arguments(&arguments->rest, arguments->format, position);
}

static bool fetch(struct arguments *arguments, int from, enum argument_type type, uint64_t *bits) {
    if (from != NEXT_ARGUMENT && !go_to_argument(arguments, from))
        return false;
    *bits = next_argument(&arguments->rest, type);
    return true;
}

__attribute__((noinline)) static bool fetch_amounts(struct arguments *arguments,
                                                    struct print_spec *spec) {
    uint64_t bits;
    if (spec->width_from != IN_FORMAT) {
        if (!fetch(arguments, spec->width_from, INT_ARGUMENT, &bits))
            return false;
        int width = (int)bits;
        if (width == INT_MIN) {
            errno = EOVERFLOW;
            return false;
        }
        spec->flags |= width < 0 ? ALIGN_LEFT : 0;
        spec->width = width < 0 ? -width : width;
    }
    if (spec->precision_from != IN_FORMAT) {
        if (!fetch(arguments, spec->precision_from, INT_ARGUMENT, &bits))
            return false;
        spec->precision = (int)bits;
    }
    return true;
}

// `format` is just past the %. Fills the specification, and fetches the arguments that it names.
// Returns the text after it, or NULL with errno set.
__attribute__((unused)) static const char *read_spec(const char *format,
                                                     struct arguments *arguments,
                                                     struct print_spec *spec, uint64_t *bits) {
    // Most specifications are a bare letter, and need no parsing.
    uint64_t letter = letter_set(*format);
    if (letter & (INTEGER_LETTERS | FLOAT_LETTERS | LETTER('c'))) {
        spec->flags = 0;
        spec->width = 0;
        spec->precision = -1;
        spec->size = sizeof(int);
        spec->conversion = (unsigned char)*format;
        if (letter & FLOAT_LETTERS)
            *bits = next_argument(&arguments->rest, DOUBLE_ARGUMENT);
        else
            *bits = next_argument(&arguments->rest, INT_ARGUMENT);
        return format + 1;
    }
    if (!(format = __lanec_parse_print_spec(format, spec)))
        return NULL;
    bool has_star = spec->width_from != IN_FORMAT || spec->precision_from != IN_FORMAT;
    if (has_star && !fetch_amounts(arguments, spec))
        return NULL;
    if (spec->type != NO_ARGUMENT && !fetch(arguments, spec->value_from, spec->type, bits))
        return NULL;
    return format;
}

#endif
