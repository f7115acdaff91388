#include "libc/ctype/ascii.h"
#include "libc/format/binary_float.h"
#include "libc/format/source.h"

// Below this, a word has room for another digit in either base.
#define ROOM_FOR_DIGIT UINT64_C(1000000000000000000)

enum { LEADING_DIGITS = 19, NINE_DIGITS = 1000000000 };

// The significant digits. Most numbers have only leading ones.
struct digits {
    unsigned base;
    bool any, after_point;
    uint64_t leading;
    int64_t exponent; // of `leading`, in digits
};

// All the digits of a decimal number that has more, as far as they can matter. If any beyond those
// is not 0, a 1 is put after them, which rounds the same way.
struct later_digits {
    bool any_nonzero;
    int count;
    struct big_integer all;
};

static bool is_letter(int c, int lower_case) {
    return (c | ('a' - 'A')) == lower_case;
}

__attribute__((noinline)) static bool take_word(struct source *source, const char *word) {
    for (; *word; word++, source->next++)
        if (ascii_lower(source_peek(source)) != *word)
            return false;
    source_accept(source);
    return true;
}

// Each of these is given the byte at hand, and returns the one that it stops at.
static int read_leading_digits(struct source *source, struct digits *digits, int c) {
    const unsigned char *next = source->next, *stop = source->stop;
    for (;; c = source_step(source, &next, &stop)) {
        unsigned digit = digit_in_base(c, digits->base);
        if (digit < digits->base && digits->leading < ROOM_FOR_DIGIT) {
            digits->leading = digits->leading * digits->base + digit;
            digits->exponent -= digits->after_point;
            digits->any = true;
        } else if (c == '.' && !digits->after_point) {
            digits->after_point = true;
        } else {
            source->next = next;
            return c;
        }
    }
}

__attribute__((noinline)) static int read_later_digits(struct source *source, struct digits *digits,
                                                       struct later_digits *later, int c) {
    uint32_t recent = 0, recent_span = 1; // the digits that are not in `all` yet
    bool has_lost = false;
    later->count = 0;
    big_set(&later->all, digits->leading);
    for (;; c = __lanec_peek_next(source)) {
        unsigned digit = digit_in_base(c, digits->base);
        if (c == '.' && !digits->after_point) {
            digits->after_point = true;
            continue;
        }
        if (digit >= digits->base)
            break;
        later->any_nonzero |= digit > 0;
        digits->exponent += !digits->after_point;
        if (digits->base == 16 || later->count == DOUBLE_DIGITS - LEADING_DIGITS) {
            has_lost |= digit > 0;
            continue;
        }
        later->count++;
        recent = recent * 10 + digit;
        if ((recent_span *= 10) == NINE_DIGITS) {
            __lanec_big_multiply_add(&later->all, recent_span, recent);
            recent = 0;
            recent_span = 1;
        }
    }
    __lanec_big_multiply_add(&later->all, recent_span * 10, recent * 10 + has_lost);
    later->count++;
    return c;
}

// The letter is at hand.
static int64_t read_exponent(struct source *source) {
    int c = __lanec_peek_next(source);
    bool negative = c == '-';
    if (c == '-' || c == '+')
        c = __lanec_peek_next(source);
    if (!ascii_is_digit(c))
        return 0;
    int64_t exponent = 0;
    for (; ascii_is_digit(c); c = __lanec_peek_next(source))
        if (exponent < INT64_MAX / 100)
            exponent = exponent * 10 + (c - '0');
    source_accept(source);
    return negative ? -exponent : exponent;
}

static int clamped(int64_t exponent) {
    const int64_t limit = 100000;
    return (int)(exponent > limit ? limit : exponent < -limit ? -limit : exponent);
}

// Later digits add less than a part in 10^18 to a mantissa. That cannot change how it rounds,
// unless it reaches a float, a double or a point halfway, all of which end in eight zero bits.
static bool later_digits_matter(uint64_t mantissa) {
    return mantissa % 256 + UINT64_MAX / ROOM_FOR_DIGIT + 2 >= 256;
}

static struct binary decimal_value(uint64_t leading, struct later_digits *later, int power) {
    struct binary value = __lanec_times_power_of_ten(leading, power);
    if (value.mantissa && !(later->any_nonzero && later_digits_matter(value.mantissa))) {
        value.mantissa |= later->any_nonzero;
        return value;
    }
    if (later->any_nonzero)
        power -= later->count;
    else
        big_set(&later->all, leading);
    return __lanec_big_times_power_of_ten(&later->all, power);
}

static struct binary read_finite(struct source *source, int c) {
    struct digits digits = {.base = 10, .any = c == '0'};
    if (c == '0' && is_letter(c = __lanec_peek_next(source), 'x')) {
        source_accept(source);
        digits = (struct digits){.base = 16};
        c = __lanec_peek_next(source);
    }
    struct later_digits later;
    later.any_nonzero = false;
    c = read_leading_digits(source, &digits, c);
    if (digit_in_base(c, digits.base) < digits.base) {
        struct digits in_memory = digits;
        c = read_later_digits(source, &in_memory, &later, c);
        digits.exponent = in_memory.exponent;
    }
    if (!digits.any)
        return (struct binary){0};
    source_accept(source);

    bool is_hex = digits.base == 16;
    int64_t written = is_letter(c, is_hex ? 'p' : 'e') ? read_exponent(source) : 0;
    int exponent = clamped(written + (is_hex ? 4 : 1) * digits.exponent);
    if (is_hex || !digits.leading)
        return (struct binary){digits.leading | later.any_nonzero, exponent};
    return decimal_value(digits.leading, &later, exponent);
}

static void skip_nan_payload(struct source *source) {
    int c = source_peek(source);
    if (c != '(')
        return;
    do
        c = __lanec_peek_next(source);
    while (c == '_' || ascii_digit_value(c) < LARGEST_BASE);
    take_word(source, ")");
}

static uint64_t read_magnitude(struct source *source, struct float_format format, int c) {
    bool is_infinity = is_letter(c, 'i');
    if (!is_infinity && !is_letter(c, 'n'))
        return __lanec_round_binary(read_finite(source, c), format);
    if (!take_word(source, is_infinity ? "inf" : "nan"))
        return 0;
    if (is_infinity) {
        take_word(source, "inity");
        return infinity_bits(format);
    }
    skip_nan_payload(source);
    return infinity_bits(format) | UINT64_C(1) << (format.fraction_bits - 1);
}

__attribute__((noinline)) uint64_t __lanec_scan_float(struct source *source, bool is_double) {
    struct float_format format = {is_double ? 52 : 23, is_double ? 11 : 8};
    size_t before = source->accepted;
    int c = source_peek(source);
    while (ascii_is_space(c))
        c = __lanec_peek_next(source);
    uint64_t sign = c == '-';
    if (c == '-' || c == '+')
        c = __lanec_peek_next(source);
    uint64_t magnitude = read_magnitude(source, format, c);
    if (source->accepted == before)
        return 0;
    return sign << (format.fraction_bits + format.exponent_bits) | magnitude;
}
