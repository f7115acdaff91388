#include "libc/ctype/ascii.h"
#include "libc/format/binary_float.h"
#include "libc/format/field.h"

enum { HEX_DIGITS_KEPT = 15 };

// The leading significant digits. If any later one is not 0, a 1 is put after them, which rounds
// the same way.
struct digits {
    unsigned base;
    int count;
    bool lost_nonzero;
    int64_t exponent;     // in digits
    uint64_t recent;      // all the hex digits, or the decimal ones not yet in `earlier`
    uint32_t recent_span; // 10 to the number of those decimal ones
    struct decimal earlier;
};

// Out of line, and in lower case.
__attribute__((noinline)) static int peek(struct field *field) {
    return ascii_lower(field_peek(field));
}

static int next(struct field *field) {
    source_advance(field->source);
    return peek(field);
}

static void accept(struct field *field) {
    field->accepted = field->source->count;
}

static bool take_sign(struct field *field) {
    int c = peek(field);
    if (c == '-' || c == '+')
        source_advance(field->source);
    return c == '-';
}

__attribute__((noinline)) static bool take_word(struct field *field, const char *word) {
    for (; *word; word++, source_advance(field->source))
        if (peek(field) != *word)
            return false;
    accept(field);
    return true;
}

static void append_digit(struct digits *digits, unsigned digit) {
    if (digits->base == 10) {
        if (digits->recent_span == LIMB_BASE) {
            __lanec_decimal_multiply_add(&digits->earlier, LIMB_BASE, digits->recent);
            digits->recent = 0;
            digits->recent_span = 1;
        }
        digits->recent_span *= 10;
    }
    digits->recent = digits->recent * digits->base + digit;
    digits->count += digits->count > 0 || digit > 0;
}

// Returns whether there was a digit, here or (`any`) just before.
static bool read_digits(struct field *field, struct digits *digits, bool any) {
    bool after_point = false;
    for (int c = peek(field);; c = peek(field)) {
        unsigned digit = ascii_digit_value(c);
        if (c == '.' && !after_point) {
            after_point = true;
        } else if (digit >= digits->base) {
            return any;
        } else if (digits->count < (digits->base == 10 ? DOUBLE_DIGITS : HEX_DIGITS_KEPT)) {
            append_digit(digits, digit);
            digits->exponent -= after_point;
            any = true;
        } else {
            digits->lost_nonzero |= digit > 0;
            digits->exponent += !after_point;
        }
        source_advance(field->source);
        if (any)
            accept(field);
    }
}

static int64_t read_exponent(struct field *field, int letter) {
    if (peek(field) != letter)
        return 0;
    source_advance(field->source);
    bool negative = take_sign(field);
    int64_t exponent = 0;
    for (int c = peek(field); ascii_is_digit(c); accept(field)) {
        if (exponent < INT64_MAX / 100)
            exponent = exponent * 10 + (c - '0');
        c = next(field);
    }
    return negative ? -exponent : exponent;
}

static int clamped(int64_t exponent) {
    const int64_t limit = 100000;
    return (int)(exponent > limit ? limit : exponent < -limit ? -limit : exponent);
}

static uint64_t read_finite(struct field *field, struct float_format format) {
    uint32_t limbs[CONVERSION_LIMBS];
    struct digits digits = {.base = 10, .recent_span = 1, .earlier = {.limbs = limbs}};
    bool has_zero = take_word(field, "0");
    if (has_zero && peek(field) == 'x') {
        source_advance(field->source);
        digits.base = 16;
    }
    if (!read_digits(field, &digits, has_zero && digits.base == 10))
        return 0;
    if (digits.lost_nonzero) {
        append_digit(&digits, 1);
        digits.exponent--;
    }
    int64_t exponent = read_exponent(field, digits.base == 16 ? 'p' : 'e');
    if (digits.base == 16)
        return __lanec_round_binary(digits.recent, clamped(exponent + 4 * digits.exponent), format);
    __lanec_decimal_multiply_add(&digits.earlier, digits.recent_span, digits.recent);
    digits.earlier.exponent = clamped(exponent + digits.exponent);
    return __lanec_round_decimal(&digits.earlier, format);
}

static void skip_nan_payload(struct field *field) {
    int c = peek(field);
    if (c != '(')
        return;
    do
        c = next(field);
    while (c == '_' || ascii_digit_value(c) < LARGEST_BASE);
    take_word(field, ")");
}

static uint64_t read_magnitude(struct field *field, struct float_format format) {
    int c = peek(field);
    if (c != 'i' && c != 'n')
        return read_finite(field, format);
    if (!take_word(field, c == 'i' ? "inf" : "nan"))
        return 0;
    if (c == 'i') {
        take_word(field, "inity");
        return infinity_bits(format);
    }
    skip_nan_payload(field);
    return infinity_bits(format) | UINT64_C(1) << (format.fraction_bits - 1);
}

__attribute__((noinline)) uint64_t __lanec_scan_float(struct field *field, bool is_double) {
    struct float_format format = {is_double ? 52 : 23, is_double ? 11 : 8};
    size_t before = field->accepted;
    for (int c = peek(field); ascii_is_space(c);)
        c = next(field);
    uint64_t sign = take_sign(field);
    uint64_t magnitude = read_magnitude(field, format);
    if (field->accepted == before)
        return 0;
    return sign << (format.fraction_bits + format.exponent_bits) | magnitude;
}
