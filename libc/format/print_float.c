// %f, %e, %g and %a, with exact digits and ties to even.
#include "libc/ctype/ascii.h"
#include "libc/format/decimal.h"
#include "libc/format/digits.h"
#include "libc/format/print.h"

enum {
    FRACTION_BITS = 52,
    FRACTION_HEX_DIGITS = FRACTION_BITS / 4,
    EXPONENT_BIAS = 1023,
    NOT_FINITE = 0x7ff,
    DEFAULT_PRECISION = 6,
    EXACT_PRECISION = 1100, // more digits than this after any point are zeros
};

// mantissa * 2^(exponent - FRACTION_BITS)
struct binary {
    uint64_t mantissa;
    int exponent;
};

// A number's field is: padding and prefix, significant digits, zeros, exponent, padding.
struct layout {
    struct prefix prefix;
    size_t whole_digits, fraction_digits, zeros;
    char exponent_letter; // 0 for no exponent
    int exponent;
};

static bool is_upper_case(const struct print_spec *spec) {
    return spec->conversion < 'a';
}

static bool has_point(const struct print_spec *spec, const struct layout *layout) {
    return layout->fraction_digits || layout->zeros || spec->flags & ALTERNATE_FORM;
}

static size_t spell_exponent(char *end, const struct print_spec *spec,
                             const struct layout *layout) {
    if (!layout->exponent_letter)
        return 0;
    char *first = decimal_digits(end, (uint32_t)magnitude_of(layout->exponent));
    if (layout->exponent_letter == 'e' && end - first < 2)
        *--first = '0';
    *--first = layout->exponent < 0 ? '-' : '+';
    *--first =
        is_upper_case(spec) ? (char)ascii_upper(layout->exponent_letter) : layout->exponent_letter;
    return (size_t)(end - first);
}

// The digits still to be printed: of `decimal` from `place` down, or else the top nibbles of `hex`.
struct digit_stream {
    const struct decimal *decimal;
    int place;
    uint64_t hex;
};

static unsigned next_digit(struct digit_stream *digits) {
    if (digits->decimal)
        return __lanec_decimal_digit(digits->decimal, digits->place--);
    unsigned digit = (unsigned)(digits->hex >> 60);
    digits->hex <<= 4;
    return digit;
}

static void print_number(struct sink *sink, const struct print_spec *spec,
                         const struct layout *layout, struct digit_stream digits) {
    char exponent[sizeof "p-1022"], *exponent_end = exponent + sizeof exponent;
    size_t exponent_size = spell_exponent(exponent_end, spec, layout);
    size_t size = layout->whole_digits + has_point(spec, layout) + layout->fraction_digits;
    size_t spaces =
        __lanec_begin_field(sink, spec, layout->prefix, size + layout->zeros + exponent_size);

    char piece[24];
    size_t used = 0;
    for (size_t i = 0; i < size; i++) {
        piece[used++] =
            i == layout->whole_digits ? '.' : hex_digit(next_digit(&digits), is_upper_case(spec));
        if (used == sizeof piece || i + 1 == size) {
            __lanec_sink_write(sink, piece, used);
            used = 0;
        }
    }
    __lanec_sink_repeat(sink, '0', layout->zeros);
    __lanec_sink_write(sink, exponent_end - exponent_size, exponent_size);
    __lanec_sink_repeat(sink, ' ', spaces);
}

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

static struct digit_stream lay_out_hex(struct layout *layout, const struct print_spec *spec,
                                       struct binary value) {
    uint64_t mantissa = value.mantissa;
    int digits = FRACTION_HEX_DIGITS;
    if (spec->precision < 0) {
        digits -= __builtin_ctzll(mantissa | UINT64_C(1) << FRACTION_BITS) / 4;
    } else if (spec->precision < digits) {
        digits = spec->precision;
        int dropped = FRACTION_BITS - 4 * digits;
        mantissa += (UINT64_C(1) << (dropped - 1)) - 1 + (mantissa >> dropped & 1);
    } else {
        layout->zeros = (size_t)(spec->precision - digits);
    }
    add_base_prefix(&layout->prefix, is_upper_case(spec) ? 'X' : 'x');
    layout->fraction_digits = (size_t)digits;
    layout->exponent_letter = 'p';
    layout->exponent = value.mantissa ? value.exponent : 0;
    return (struct digit_stream){.hex = mantissa << (60 - FRACTION_BITS)};
}

static struct digit_stream lay_out_decimal(struct layout *layout, const struct print_spec *spec,
                                           struct decimal *number) {
    int style = ascii_lower(spec->conversion);
    int precision = spec->precision < 0 ? DEFAULT_PRECISION : spec->precision;
    if (style == 'g' && precision > 0)
        precision--; // now the digits after the first, as for %e
    int counted_from = style == 'f' ? 0 : __lanec_decimal_highest_place(number);
    __lanec_decimal_round(number, counted_from - at_most(precision, EXACT_PRECISION));

    int highest = __lanec_decimal_highest_place(number);
    bool fixed = style == 'f' || (style == 'g' && highest >= -4 && highest <= precision);
    int units = fixed ? 0 : highest, first = highest > units ? highest : units;
    int significant = units - __lanec_decimal_lowest_place(number);
    int64_t shown = (int64_t)precision - (style == 'g' && fixed ? highest : 0);

    layout->whole_digits += (size_t)(first - units);
    layout->fraction_digits = significant > 0 ? (size_t)significant : 0;
    if (style != 'g' || spec->flags & ALTERNATE_FORM)
        layout->zeros = (size_t)shown - layout->fraction_digits;
    layout->exponent_letter = fixed ? '\0' : 'e';
    layout->exponent = highest;
    return (struct digit_stream){.decimal = number, .place = first};
}

static void convert_to_decimal(struct decimal *number, struct binary value) {
    if (value.mantissa == 0)
        return;
    int unused_bits = __builtin_ctzll(value.mantissa);
    __lanec_decimal_multiply_add(number, 1, value.mantissa >> unused_bits);
    __lanec_decimal_scale(number, value.exponent - FRACTION_BITS + unused_bits);
}

static void print_not_finite(struct sink *sink, struct print_spec *spec, struct prefix sign,
                             bool is_nan) {
    const char *name = is_nan ? "nanNAN" : "infINF";
    name += is_upper_case(spec) ? 3 : 0;
    char text[] = {sign.text[0], name[0], name[1], name[2]};
    __lanec_print_text(sink, spec, text + 1 - sign.size, 3U + sign.size);
}

__attribute__((noinline)) void __lanec_format_float(struct sink *sink, struct print_spec *spec,
                                                    uint64_t bits) {
    struct layout layout = {.prefix = sign_prefix(bits >> 63, spec->flags), .whole_digits = 1};
    int biased = (int)(bits >> FRACTION_BITS) & NOT_FINITE;
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    if (biased == NOT_FINITE) {
        print_not_finite(sink, spec, layout.prefix, fraction != 0);
        return;
    }
    struct binary value = {fraction | (uint64_t)(biased != 0) << FRACTION_BITS,
                           (biased ? biased : 1) - EXPONENT_BIAS};

    uint32_t limbs[DOUBLE_DIGITS / LIMB_DIGITS + 2];
    struct decimal number = {.limbs = limbs};
    struct digit_stream digits;
    if (ascii_lower(spec->conversion) == 'a') {
        digits = lay_out_hex(&layout, spec, value);
    } else {
        convert_to_decimal(&number, value);
        digits = lay_out_decimal(&layout, spec, &number);
    }
    print_number(sink, spec, &layout, digits);
}
