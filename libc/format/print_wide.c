#include "libc/format/print_arguments.h"
#include "libc/format/wide.h"
#include "libc/string/messages.h"
#include "libc/wchar/utf8.h"

struct printer {
    struct sink *sink;
    size_t surplus; // its bytes, less its characters
};

__attribute__((noinline)) static bool add_character(struct printer *printer, uint32_t character) {
    uint32_t bytes = 0;
    size_t size = __lanec_utf8_encode((char *)&bytes, character);
    if (size == UTF8_INVALID)
        return false;
    __lanec_sink_add(printer->sink, bytes, (uint32_t)size);
    printer->surplus += size - 1;
    return true;
}

// Goes through at most `limit` characters, and prints them if there is a printer. Returns their
// count, or UTF8_INVALID.
__attribute__((noinline)) static size_t walk(struct printer *printer, const char *text,
                                             bool is_wide, size_t limit) {
    size_t count = 0;
    for (; count < limit; count++) {
        uint32_t character = is_wide ? (uint32_t)*(const wchar_t *)text : 0;
        size_t size = is_wide ? sizeof(wchar_t)
                              : __lanec_utf8_decode(&character, text, UTF8_MAX, &(unsigned){0});
        if (size == UTF8_INVALID || (character && printer && !add_character(printer, character)))
            return UTF8_INVALID;
        if (!character)
            break;
        text += size;
    }
    return count;
}

static bool print_text(struct printer *printer, struct print_spec *spec, const char *text,
                       bool is_wide) {
    size_t limit = spec->precision < 0 ? SIZE_MAX : (size_t)spec->precision;
    is_wide &= text != NULL;
    if (!text)
        text = limit < sizeof NULL_STRING - 1 ? "" : NULL_STRING;
    size_t count = walk(NULL, text, is_wide, limit);
    if (count == UTF8_INVALID)
        return false;
    spec->flags &= ALIGN_LEFT;
    size_t spaces = __lanec_begin_field(printer->sink, spec, 0, count);
    if (walk(printer, text, is_wide, count) == UTF8_INVALID)
        return false;
    __lanec_sink_repeat(printer->sink, ' ', spaces);
    return true;
}

static bool print_character(struct printer *printer, struct print_spec *spec, uint32_t character) {
    if (spec->size != 8 && (character &= UCHAR_MAX) > SCHAR_MAX) {
        errno = EILSEQ;
        return false;
    }
    spec->flags &= ALIGN_LEFT;
    size_t spaces = __lanec_begin_field(printer->sink, spec, 0, 1);
    bool succeeded = add_character(printer, character);
    __lanec_sink_repeat(printer->sink, ' ', spaces);
    return succeeded;
}

static bool convert(struct printer *printer, struct print_spec *spec, uint64_t bits) {
    uint64_t letter = letter_set(spec->conversion);
    char unknown[NUMBERED_MESSAGE_SIZE];
    if (letter & (INTEGER_LETTERS | BOTH_CASES('b') | LETTER('p')))
        __lanec_print_integer(printer->sink, spec, bits);
    else if (letter & FLOAT_LETTERS)
        __lanec_format_float(printer->sink, spec, bits);
    else if (spec->conversion == 's')
        return print_text(printer, spec, (const char *)bits, spec->size == 8);
    else if (spec->conversion == 'm')
        return print_text(printer, spec, error_message(unknown, errno), false);
    else if (spec->conversion == 'c')
        return print_character(printer, spec, (uint32_t)bits);
    else if (spec->conversion == 'n')
        store_bits((void *)bits, spec->size, sink_count(printer->sink) - printer->surplus);
    else if (spec->conversion == '%')
        return add_character(printer, '%');
    else
        return errno = EINVAL, false;
    return true;
}

__attribute__((noinline)) int __lanec_format_wide(struct sink *sink, const char *format,
                                                  va_list list) {
    struct printer printer = {.sink = sink};
    struct arguments arguments;
    arguments.format = format;
    copy_arguments(&arguments.all, list);
    copy_arguments(&arguments.rest, list);
    while (*format) {
        unsigned char byte = (unsigned char)*format++;
        struct print_spec spec;
        uint64_t bits = 0;
        if (byte != '%') {
            __lanec_sink_add(sink, byte, 1);
            printer.surplus += byte >> 6 == 2;
        } else if (!(format = read_spec(format, &arguments, &spec, &bits)) ||
                   !convert(&printer, &spec, bits)) {
            return -1;
        }
    }
    if (sink_count(sink) - printer.surplus <= INT_MAX)
        return (int)(sink_count(sink) - printer.surplus);
    errno = EOVERFLOW;
    return -1;
}
