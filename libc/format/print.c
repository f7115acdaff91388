#include "libc/format/print.h"
#include "libc/format/arguments.h"
#include "libc/format/digits.h"
#include "libc/format/specification.h"
#include "libc/string/messages.h"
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
static const char *read_spec(const char *format, struct arguments *arguments,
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

__attribute__((noinline)) static bool convert_rare(struct sink *sink, struct print_spec *spec,
                                                   uint64_t bits) {
    if (spec->conversion == 'c')
        return __lanec_print_character(sink, spec, (uint32_t)bits);
    if (spec->conversion == 'm') {
        char unknown[NUMBERED_MESSAGE_SIZE];
        spec->size = sizeof(char);
        return __lanec_print_string(sink, spec, error_message(unknown, errno));
    }
    if (spec->conversion == '%') {
        __lanec_sink_add(sink, '%', 1);
    } else if (spec->conversion == 'n') {
        store_bits((void *)bits, spec->size, sink_count(sink));
    } else {
        errno = EINVAL;
        return false;
    }
    return true;
}

static bool convert(struct sink *sink, struct print_spec *spec, uint64_t bits) {
    uint64_t letter = letter_set(spec->conversion);
    if (letter & (INTEGER_LETTERS | BOTH_CASES('b') | LETTER('p')))
        __lanec_print_integer(sink, spec, bits);
    else if (letter & FLOAT_LETTERS)
        __lanec_format_float(sink, spec, bits);
    else if (spec->conversion == 's')
        return __lanec_print_string(sink, spec, (const void *)bits);
    else
        return convert_rare(sink, spec, bits);
    return true;
}

// `format` is just past the %. Returns the text after the specification, or NULL with errno set.
__attribute__((noinline)) static const char *print_any(struct sink *sink, const char *format,
                                                       struct arguments *arguments) {
    struct print_spec spec;
    uint64_t bits = 0;
    format = read_spec(format, arguments, &spec, &bits);
    return format && convert(sink, &spec, bits) ? format : NULL;
}

// Literal text, and the commonest conversion, keep the sink's place in registers. That is a bare %d
// or %u whose digits fit a word. Returns the first % that is something else, or the terminator.
static const char *print_plain(struct sink *sink, const char *format, va_list *rest) {
    struct sink_place place = sink->place;
    for (;;) {
        if (*format != '%') {
            if (!*format)
                break;
            format += sink_add_until(sink, &place, format, '%');
            continue;
        }
        if (format[1] != 'd' && format[1] != 'u')
            break;
        va_list ahead;
        copy_arguments(&ahead, *rest);
        unsigned value = va_arg(ahead, unsigned);
        if (value >= DECIMAL_GROUP)
            break;
        copy_arguments(rest, ahead);
        uint64_t chars;
        uint32_t bits = spell_short_decimal(&chars, value);
        sink_add_at(sink, &place, chars, bits);
        format += 2;
    }
    sink->place = place;
    return format;
}

__attribute__((noinline)) int __lanec_format(struct sink *sink, const char *format, va_list list) {
    struct arguments arguments;
    arguments.format = format;
    copy_arguments(&arguments.all, list);
    copy_arguments(&arguments.rest, list);
    while (*(format = print_plain(sink, format, &arguments.rest))) {
        if (format[1] == 's') {
            const char *text = va_arg(arguments.rest, const char *);
            __lanec_sink_write_string(sink, text ? text : NULL_STRING);
            format += 2;
        } else if (!(format = print_any(sink, format + 1, &arguments))) {
            return -1;
        }
    }
    if (sink_count(sink) <= INT_MAX)
        return (int)sink_count(sink);
    errno = EOVERFLOW;
    return -1;
}
