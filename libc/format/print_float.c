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
    LOWER_CASE = 'a' - 'A',
};

// A number's field is: padding and prefix, digits with a point among them, zeros, exponent,
// padding. The digits are those of one whole number, whose places count from 0 at its end.
struct layout {
    uint32_t prefix;
    int digit_count, point; // `point` places lie after the point
    int dropped;            // zeros at the end that are not shown
    size_t zeros;
    int exponent_letter; // 0 for no exponent
    int exponent;
};

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

// A lower-case letter, in the case of the conversion.
static int in_case(const struct print_spec *spec, int letter) {
    return letter - LOWER_CASE + (spec->conversion & LOWER_CASE);
}

// Writes the places from just below `top` down to `bottom`. `ten` is 0 for a decimal number.
__attribute__((noinline)) static void write_places(struct sink *sink,
                                                   const struct grouped_number *number, char ten,
                                                   unsigned top, unsigned bottom) {
    while (top > bottom) {
        uint32_t group = group_at(number, (top - 1) / GROUP_DIGITS);
        uint64_t chars = ten ? spell_binary_group(group, 4, ten) : spell_decimal_group(group);
        uint32_t skipped = -top % GROUP_DIGITS, size = GROUP_DIGITS - skipped;
        size = size < top - bottom ? size : top - bottom;
        sink_add_at(sink, &sink->place, first_bytes(chars >> 8 * skipped, size), 8 * size);
        top -= size;
    }
}

// Returns the size.
static uint32_t spell_exponent(uint64_t *chars, const struct print_spec *spec,
                               const struct layout *layout) {
    uint32_t digits = four_digits((uint32_t)magnitude_of(layout->exponent));
    int unused = at_most((int)leading_zero_digits(digits), layout->exponent_letter == 'e' ? 2 : 3);
    *chars = (uint64_t)in_case(spec, layout->exponent_letter) |
             (uint64_t)(layout->exponent < 0 ? '-' : '+') << 8 |
             (uint64_t)(digits >> 8 * unused) << 16;
    return 2 + 4 - (uint32_t)unused;
}

static void print_number(struct sink *sink, const struct print_spec *spec,
                         const struct layout *layout, const struct grouped_number *number) {
    uint64_t exponent = 0;
    uint32_t exponent_size = layout->exponent_letter ? spell_exponent(&exponent, spec, layout) : 0;
    unsigned point = (unsigned)layout->point, bottom = (unsigned)layout->dropped;
    unsigned top = layout->digit_count > layout->point ? (unsigned)layout->digit_count : point + 1;
    bool has_point = point > bottom || layout->zeros || spec->flags & ALTERNATE_FORM;
    size_t size = top - bottom + has_point + exponent_size + layout->zeros, spaces = 0;
    if (spec->width || layout->prefix)
        spaces = __lanec_begin_field(sink, spec, layout->prefix, size);

    char ten = (char)(layout->exponent_letter == 'p' ? in_case(spec, 'a') : 0);
    write_places(sink, number, ten, top, point);
    if (has_point) {
        __lanec_sink_add(sink, '.', 1);
        write_places(sink, number, ten, point, bottom);
        __lanec_sink_repeat(sink, '0', layout->zeros);
    }
    if (exponent_size)
        __lanec_sink_add(sink, exponent, exponent_size);
    __lanec_sink_repeat(sink, ' ', spaces);
}

static void lay_out_hex(struct layout *layout, struct grouped_number *number,
                        const struct print_spec *spec, struct binary value) {
    uint64_t digits = value.mantissa;
    layout->point = FRACTION_HEX_DIGITS;
    if (spec->precision < 0) {
        layout->dropped = __builtin_ctzll(digits | UINT64_C(1) << FRACTION_BITS) / 4;
    } else if (spec->precision < FRACTION_HEX_DIGITS) {
        layout->point = spec->precision;
        digits = shift_rounding(digits, FRACTION_BITS - 4 * spec->precision);
    } else {
        layout->zeros = (size_t)(spec->precision - FRACTION_HEX_DIGITS);
    }
    number->group_count = 0;
    add_group(number, (uint32_t)digits);
    add_group(number, (uint32_t)(digits >> 32));
    layout->prefix = with_base_prefix(layout->prefix, in_case(spec, 'x'));
    layout->exponent_letter = 'p';
    layout->exponent = value.mantissa ? value.exponent + FRACTION_BITS : 0;
}

// The number is not 0.
static int trailing_zero_digits(const struct grouped_number *number) {
    unsigned index = 0;
    while (!group_at(number, index))
        index++;
    uint64_t digits = spell_decimal_group(group_at(number, index)) ^ in_every_byte('0');
    return (int)index * GROUP_DIGITS + __builtin_clzll(digits) / 8;
}

static void lay_out_decimal(struct layout *layout, struct grouped_number *number,
                            const struct print_spec *spec, struct binary value) {
    int style = spec->conversion | LOWER_CASE;
    int precision = spec->precision < 0 ? DEFAULT_PRECISION : spec->precision;
    if (style == 'g' && precision > 0)
        precision--; // now the digits after the first, as for %e

    // A value has as many digits after its point as it has bits there.
    int power = 0, count;
    if (value.mantissa) {
        int places = -at_most(value.exponent + __builtin_ctzll(value.mantissa), 0);
        int counted_from = style == 'f' ? 0 : __lanec_estimate_first_place(value);
        power = at_most(at_most(precision, EXACT_PRECISION) - counted_from, places);
    }
    // There is a digit too many if the estimate was low, or if rounding carried.
    while (count = __lanec_round_to_decimal(number, value, power),
           style != 'f' && count - 1 > precision)
        power--;

    int first_place = count ? count - 1 - power : 0;
    bool is_fixed = style == 'f' || (style == 'g' && first_place >= -4 && first_place <= precision);
    layout->digit_count = count;
    layout->point = is_fixed ? power : power + first_place;
    layout->exponent_letter = is_fixed ? 0 : 'e';
    layout->exponent = first_place;
    int64_t shown = (int64_t)precision - (style == 'g' && is_fixed ? first_place : 0);
    if (style != 'g' || spec->flags & ALTERNATE_FORM)
        layout->zeros = (size_t)(shown - layout->point);
    else if (layout->point)
        layout->dropped = at_most(trailing_zero_digits(number), layout->point);
}

static void print_not_finite(struct sink *sink, struct print_spec *spec, uint32_t sign,
                             bool is_nan) {
    uint32_t name = is_nan ? 'N' | 'A' << 8 | 'N' << 16 : 'I' | 'N' << 8 | 'F' << 16;
    name |= (uint32_t)(spec->conversion & LOWER_CASE) * 0x010101;
    __lanec_print_word(sink, spec, sign ? sign | name << 8 : name, sign ? 4 : 3);
}

__attribute__((noinline)) void __lanec_format_float(struct sink *sink, struct print_spec *spec,
                                                    uint64_t bits) {
    struct layout layout = {.prefix = sign_prefix(bits >> 63, spec->flags)};
    int biased = (int)(bits >> FRACTION_BITS) & NOT_FINITE;
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    if (biased == NOT_FINITE) {
        print_not_finite(sink, spec, layout.prefix, fraction != 0);
        return;
    }
    struct binary value = {fraction | (uint64_t)(biased != 0) << FRACTION_BITS,
                           (biased ? biased : 1) - EXPONENT_BIAS - FRACTION_BITS};
    struct grouped_number number;
    if ((spec->conversion | LOWER_CASE) == 'a')
        lay_out_hex(&layout, &number, spec, value);
    else
        lay_out_decimal(&layout, &number, spec, value);
    print_number(sink, spec, &layout, &number);
}
