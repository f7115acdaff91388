// std::to_chars and std::from_chars for floating point, over printf's and strtod's arithmetic.
#include "libc/cxx/support/support.h"
#include "libc/format/array_sink.h"
#include "libc/format/binary_float.h"
#include "libc/format/decimal.h"
#include "libc/format/digits.h"
#include "libc/format/source.h"
#include <errno.h>
#include <math.h>
#include <string.h>

// digits * 10^power
struct decimal {
    uint64_t digits;
    int power;
};

static struct float_format format_of(bool is_double) {
    return (struct float_format){is_double ? 52 : 23, is_double ? 11 : 8};
}

static bool reads_back(struct decimal number, uint64_t bits, struct float_format format,
                       struct big_integer *storage) {
    struct binary value = __lanec_times_power_of_ten(number.digits, number.power);
    if (!value.mantissa) {
        big_set(storage, number.digits);
        value = __lanec_big_times_power_of_ten(storage, number.power);
    }
    return __lanec_round_binary(value, format) == bits;
}

// The fewest digits that give a positive value back, and of those the nearest. If a normal double
// has 15 or fewer, rounding to 15 finds them.
static struct decimal shortest_decimal(double magnitude, bool is_double) {
    struct float_format format = format_of(is_double);
    uint64_t bits = is_double ? __builtin_bit_cast(uint64_t, magnitude)
                              : __builtin_bit_cast(uint32_t, (float)magnitude);
    uint64_t unit = UINT64_C(1) << format.fraction_bits, fraction = bits & (unit - 1);
    int biased = (int)(bits >> format.fraction_bits), bias = (1 << (format.exponent_bits - 1)) - 1;
    struct binary value = {biased ? fraction | unit : fraction,
                           (biased ? biased : 1) - bias - format.fraction_bits};

    int surely_apart = !biased ? 1 : is_double ? 15 : 6, error = errno;
    int exact_places = -(value.exponent + __builtin_ctzll(value.mantissa));
    // One digit fewer, as the estimate may be one too low.
    int places = surely_apart - 2 - __lanec_estimate_first_place(value);
    if (places > exact_places && places > 0)
        places = exact_places > 0 ? exact_places : 0;
    struct decimal number;
    for (;; places++) {
        struct grouped_number groups;
        __lanec_round_to_decimal(&groups, value, places);
        number = (struct decimal){0, -places};
        for (unsigned i = groups.group_count; i--;)
            number.digits = number.digits * DECIMAL_GROUP + group_at(&groups, i);
        if (number.digits && reads_back(number, bits, format, &groups.storage))
            break;
        // Above a power of two, values lie twice as far apart as below it.
        number.digits++;
        if (!fraction && reads_back(number, bits, format, &groups.storage))
            break;
    }
    for (; number.digits % 10 == 0; number.digits /= 10)
        number.power++;
    errno = error;
    return number;
}

static void print(struct sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __lanec_format(sink, format, arguments);
    va_end(arguments);
}

static void print_shortest(struct sink *sink, double magnitude, bool is_double,
                           enum notation notation) {
    struct decimal number = {0};
    if (magnitude != 0)
        number = shortest_decimal(magnitude, is_double);
    char room[20];
    const char *digits = decimal_digits(room + sizeof room, number.digits);
    int count = (int)(room + sizeof room - digits), exponent = number.power + count - 1;
    int fixed_size = exponent < 0       ? count + 1 - exponent
                     : number.power < 0 ? count + 1
                                        : exponent + 1;
    bool is_fixed = notation == SHORTER   ? fixed_size <= count + (count > 1) + 4
                    : notation == GENERAL ? exponent >= -4 && exponent < 6
                                          : notation == FIXED;
    if (is_fixed && number.power >= 0) {
        print(sink, "%.0f", magnitude);
        return;
    }
    size_t whole = !is_fixed ? 1 : exponent < 0 ? 0 : (size_t)exponent + 1;
    __lanec_sink_write(sink, whole ? digits : "0", whole ? whole : 1);
    __lanec_sink_repeat(sink, '.', whole < (size_t)count);
    __lanec_sink_repeat(sink, '0', whole ? 0 : (size_t)(-exponent - 1));
    __lanec_sink_write(sink, digits + whole, (size_t)count - whole);
    if (!is_fixed)
        print(sink, "e%+03d", exponent);
}

// As %a, without its 0x.
static void print_hexadecimal(struct sink *sink, double magnitude, int precision) {
    enum { MOST_PLACES = 13 };
    char text[32];
    snprintf(text, sizeof text, "%.*a", precision < MOST_PLACES ? precision : MOST_PLACES,
             magnitude);
    const char *exponent = strchr(text, 'p');
    __lanec_sink_write(sink, text + 2, (size_t)(exponent - text - 2));
    __lanec_sink_repeat(sink, '0', precision > MOST_PLACES ? (size_t)precision - MOST_PLACES : 0);
    __lanec_sink_write_string(sink, exponent);
}

// Returns whether digits are to follow.
static bool begin(struct array_sink *array, char *text, size_t room, double value) {
    array_sink_begin(array, text, room);
    __lanec_sink_repeat(&array->sink, '-', signbit(value) != 0);
    if (!isfinite(value))
        __lanec_sink_write_string(&array->sink, isnan(value) ? "nan" : "inf");
    return isfinite(value);
}

static size_t finish(struct array_sink *array) {
    array_sink_finish(array);
    return sink_count(&array->sink);
}

__attribute__((noinline)) size_t __lanec_spell_shortest(char *text, size_t room, double value,
                                                        bool is_double, enum notation notation) {
    if (notation == HEXADECIMAL)
        return __lanec_spell_rounded(text, room, value, -1, notation);
    struct array_sink array;
    if (begin(&array, text, room, value))
        print_shortest(&array.sink, fabs(value), is_double, notation);
    return finish(&array);
}

__attribute__((noinline)) size_t __lanec_spell_rounded(char *text, size_t room, double value,
                                                       int precision, enum notation notation) {
    static const char formats[][5] = {[SCIENTIFIC] = "%.*e", [FIXED] = "%.*f", [GENERAL] = "%.*g"};
    struct array_sink array;
    bool has_digits = begin(&array, text, room, value);
    if (has_digits && notation == HEXADECIMAL)
        print_hexadecimal(&array.sink, fabs(value), precision);
    else if (has_digits)
        print(&array.sink, formats[notation], precision, fabs(value));
    return finish(&array);
}

// The text follows a 0x, for the hexadecimal notation.
struct prefixed_source {
    struct source source;
    const char *text, *end;
};

static bool leave_prefix(struct source *source) {
    struct prefixed_source *prefixed = (struct prefixed_source *)source;
    source->next = (const unsigned char *)prefixed->text;
    source->end = (const unsigned char *)prefixed->end;
    prefixed->text = prefixed->end;
    return source->next != source->end;
}

static const char *skip_digits(const char *text, const char *end, unsigned base) {
    while (text < end && (*text == '.' || ascii_digit_value(*text) < base))
        text++;
    return text;
}

__attribute__((noinline)) struct parsed_float
__lanec_parse_float(const char *text, size_t size, bool is_double, enum notation notation) {
    const char *end = text + size;
    bool is_negative = size && *text == '-';
    text += is_negative;
    const char *exponent = skip_digits(text, end, notation == HEXADECIMAL ? 16 : 10);
    bool is_word = exponent == text;
    if (is_word && (text == end || (ascii_lower(*text) != 'i' && ascii_lower(*text) != 'n')))
        return (struct parsed_float){0};
    if (!is_word && exponent < end && (notation == FIXED || ascii_lower(*exponent) == 'x'))
        end = exponent;

    static const unsigned char prefix[] = "0x";
    size_t prefix_size = notation == HEXADECIMAL && !is_word ? 2 : 0;
    struct prefixed_source source = {source_of(prefix, prefix + prefix_size, leave_prefix), text,
                                     end};
    int error = errno;
    errno = 0;
    uint64_t bits = __lanec_scan_float(&source.source, is_double);
    struct float_format format = format_of(is_double);
    bool is_out_of_range = errno == ERANGE && (!bits || bits == infinity_bits(format));
    errno = error;
    size_t least = notation == SCIENTIFIC ? (size_t)(exponent - text) : prefix_size;
    if (source.source.accepted <= least)
        return (struct parsed_float){0};
    bits |= (uint64_t)is_negative << (format.fraction_bits + format.exponent_bits);
    return (struct parsed_float){bits, is_negative + source.source.accepted - prefix_size,
                                 is_out_of_range};
}
