#include "libc/format/digits.h"
#include "libc/format/print.h"

// A number's digits: the first few, and then whole groups, which are listed from the last.
struct spelling {
    uint64_t first;
    uint32_t first_size, group_count;
    uint64_t *groups;
};

static bool is_decimal(int conversion) {
    return conversion == 'd' || conversion == 'u' || conversion == 'i';
}

static void spell_decimal(struct spelling *spelling, uint64_t value) {
    for (; value >= DECIMAL_GROUP; value /= DECIMAL_GROUP)
        spelling->groups[spelling->group_count++] =
            spell_decimal_group((uint32_t)(value % DECIMAL_GROUP));
    spelling->first_size = spell_short_decimal(&spelling->first, (uint32_t)value) / 8;
}

static void spell_binary(struct spelling *spelling, uint64_t value, int conversion) {
    uint32_t bits = conversion == 'o' ? 3 : conversion == 'b' || conversion == 'B' ? 1 : 4;
    for (uint64_t chars;; spelling->groups[spelling->group_count++] = chars) {
        uint32_t group = (uint32_t)value & UINT32_MAX >> (32 - GROUP_DIGITS * bits);
        chars = spell_binary_group(group, bits, conversion == 'X' ? 'A' : 'a');
        if (!(value >>= GROUP_DIGITS * bits)) {
            spelling->first = chars >> 8 * leading_zero_digits(chars);
            spelling->first_size = GROUP_DIGITS - leading_zero_digits(chars);
            return;
        }
    }
}

// Writes all that precedes `size` digits. Returns how many spaces must follow them.
static size_t begin_number(struct sink *sink, struct print_spec *spec, uint32_t prefix, int size,
                           bool is_zero) {
    int zeros = 0;
    if (spec->precision >= 0) {
        spec->flags &= ~(unsigned)PAD_WITH_ZEROS;
        zeros = spec->precision > size ? spec->precision - size : 0;
    }
    if (spec->flags & ALTERNATE_FORM) {
        if (spec->conversion == 'o')
            zeros += zeros == 0 && (!is_zero || size == 0);
        else if (!is_decimal(spec->conversion) && !is_zero)
            prefix = with_base_prefix(prefix, spec->conversion);
    }
    size_t spaces = 0;
    if (spec->width || prefix)
        spaces = __lanec_begin_field(sink, spec, prefix, (size_t)zeros + (size_t)size);
    __lanec_sink_repeat(sink, '0', (size_t)zeros);
    return spaces;
}

static void print_digits(struct sink *sink, struct print_spec *spec, uint32_t sign,
                         uint64_t value) {
    uint64_t groups[64 / GROUP_DIGITS - 1];
    struct spelling spelling = {.groups = groups};
    if (is_decimal(spec->conversion))
        spell_decimal(&spelling, value);
    else
        spell_binary(&spelling, value, spec->conversion);
    if (!value && spec->precision == 0)
        spelling.first = spelling.first_size = 0;

    int size = (int)(spelling.first_size + spelling.group_count * GROUP_DIGITS);
    size_t spaces = begin_number(sink, spec, sign, size, !value);
    __lanec_sink_add(sink, spelling.first, spelling.first_size);
    while (spelling.group_count)
        __lanec_sink_add(sink, groups[--spelling.group_count], GROUP_DIGITS);
    __lanec_sink_repeat(sink, ' ', spaces);
}

void __lanec_print_integer(struct sink *sink, struct print_spec *spec, uint64_t bits) {
    uint32_t sign = 0;
    unsigned unused_bits = 64 - 8 * spec->size;
    if (spec->conversion == 'd' || spec->conversion == 'i') {
        int64_t value = (int64_t)(bits << unused_bits) >> unused_bits;
        sign = sign_prefix(value < 0, spec->flags);
        bits = magnitude_of(value);
    } else if (spec->conversion != 'p') {
        bits &= UINT64_MAX >> unused_bits;
    } else if (bits) {
        spec->conversion = 'x';
        spec->flags |= ALTERNATE_FORM;
    } else {
        __builtin_memcpy(&bits, "(nil)", 5);
        __lanec_print_word(sink, spec, bits, 5);
        return;
    }
    print_digits(sink, spec, sign, bits);
}
