#include "libc/format/digits.h"
#include "libc/format/print_arguments.h"
#include "libc/string/messages.h"
#include <errno.h>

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
        unsigned value = next_unsigned(&ahead);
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
