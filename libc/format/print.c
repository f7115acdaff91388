#include "libc/format/print.h"
#include "libc/format/specification.h"
#include "libc/string/messages.h"
#include <errno.h>

struct arguments {
    const char *format;
    va_list all, rest;
};

static bool fetch(struct arguments *arguments, int from, enum argument_type type, uint64_t *bits) {
    if (from != NEXT_ARGUMENT) {
        va_end(arguments->rest);
        va_copy(arguments->rest, arguments->all);
        if (!__lanec_skip_arguments(&arguments->rest, arguments->format, from))
            return false;
    }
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

static bool is_integer_conversion(char c) {
    return c == 'd' || c == 'u' || c == 'x' || c == 'i' || c == 'X' || c == 'o' || c == 'p' ||
           c == 'b' || c == 'B';
}

__attribute__((noinline)) static bool print_errno(struct sink *sink, struct print_spec *spec) {
    char unknown[NUMBERED_MESSAGE_SIZE];
    spec->size = sizeof(char);
    return __lanec_print_string(sink, spec, error_message(unknown, errno));
}

static bool convert(struct sink *sink, struct print_spec *spec, uint64_t bits) {
    char conversion = spec->conversion;
    if (conversion == 's')
        return __lanec_print_string(sink, spec, (const void *)bits);
    if (conversion == 'c')
        return __lanec_print_character(sink, spec, (uint32_t)bits);
    if (conversion == 'm')
        return print_errno(sink, spec);
    if (is_integer_conversion(conversion)) {
        __lanec_print_integer(sink, spec, bits);
    } else if (spec->type == DOUBLE_ARGUMENT) {
        __lanec_format_float(sink, spec, bits);
    } else if (conversion == '%') {
        __lanec_sink_write(sink, "%", 1);
    } else if (conversion == 'n') {
        store_bits((void *)bits, spec->size, sink->count);
    } else {
        errno = EINVAL;
        return false;
    }
    return true;
}

// The commonest specifications are a bare letter, and need no parsing.
static const char *parse_spec(const char *format, struct print_spec *spec) {
    char letter = *format;
    if (letter != 'd' && letter != 's' && letter != 'u' && letter != 'x' && letter != 'c')
        return __lanec_parse_print_spec(format, spec);
    *spec = (struct print_spec){.precision = -1,
                                .size = sizeof(int),
                                .conversion = letter,
                                .type = letter == 's' ? LONG_ARGUMENT : INT_ARGUMENT,
                                .width_from = IN_FORMAT,
                                .precision_from = IN_FORMAT};
    return format + 1;
}

static int print_all(struct sink *sink, const char *format, struct arguments *arguments) {
    for (;;) {
        if (*format && *format != '%')
            format = __lanec_sink_write_until(sink, format, '%');
        if (sink->count > INT_MAX) {
            errno = EOVERFLOW;
            return -1;
        }
        if (!*format)
            return (int)sink->count;

        struct print_spec spec;
        uint64_t bits = 0;
        if (!(format = parse_spec(format + 1, &spec)))
            return -1;
        bool has_star = spec.width_from != IN_FORMAT || spec.precision_from != IN_FORMAT;
        if (has_star && !fetch_amounts(arguments, &spec))
            return -1;
        if (spec.type != NO_ARGUMENT && !fetch(arguments, spec.value_from, spec.type, &bits))
            return -1;
        if (!convert(sink, &spec, bits))
            return -1;
    }
}

__attribute__((noinline)) int __lanec_format(struct sink *sink, const char *format, va_list list) {
    struct arguments arguments = {.format = format};
    va_copy(arguments.all, list);
    va_copy(arguments.rest, list);
    int count = print_all(sink, format, &arguments);
    va_end(arguments.rest);
    va_end(arguments.all);
    return count;
}
