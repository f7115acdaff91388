#include "libc/format/digits.h"
#include "libc/format/print.h"

static unsigned bits_per_digit(char conversion) {
    if (conversion == 'o')
        return 3;
    return conversion == 'b' || conversion == 'B' ? 1 : 4;
}

static void print_digits(struct sink *sink, struct print_spec *spec, struct prefix prefix,
                         uint64_t value) {
    char buffer[64], *end = buffer + sizeof buffer, conversion = spec->conversion;
    bool decimal = conversion == 'd' || conversion == 'i' || conversion == 'u';
    char *first =
        decimal ? decimal_digits(end, value)
                : power_of_two_digits(end, value, bits_per_digit(conversion), conversion == 'X');
    int size = value || spec->precision != 0 ? (int)(end - first) : 0;
    size_t zeros = spec->precision > size ? (size_t)(spec->precision - size) : 0;

    if (spec->flags & ALTERNATE_FORM) {
        if (conversion == 'o')
            zeros += zeros == 0 && (value || size == 0);
        else if (!decimal && value)
            add_base_prefix(&prefix, conversion);
    }
    if (spec->precision >= 0)
        spec->flags &= ~(unsigned)PAD_WITH_ZEROS;

    size_t spaces = 0;
    if (spec->width || prefix.size)
        spaces = __lanec_begin_field(sink, spec, prefix, zeros + (size_t)size);
    __lanec_sink_repeat(sink, '0', zeros);
    __lanec_sink_write(sink, first, (size_t)size);
    __lanec_sink_repeat(sink, ' ', spaces);
}

void __lanec_print_integer(struct sink *sink, struct print_spec *spec, uint64_t bits) {
    struct prefix prefix = {0};
    unsigned unused_bits = 64 - 8 * spec->size;
    if (spec->conversion == 'd' || spec->conversion == 'i') {
        int64_t value = (int64_t)(bits << unused_bits) >> unused_bits;
        prefix = sign_prefix(value < 0, spec->flags);
        bits = magnitude_of(value);
    } else if (spec->conversion != 'p') {
        bits &= UINT64_MAX >> unused_bits;
    } else if (bits) {
        spec->conversion = 'x';
        spec->flags |= ALTERNATE_FORM;
    } else {
        __lanec_print_text(sink, spec, "(nil)", 5);
        return;
    }
    print_digits(sink, spec, prefix, bits);
}
