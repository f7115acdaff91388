#ifndef TEST_LIBC_CASES_PRINTF_H
#define TEST_LIBC_CASES_PRINTF_H

#include "case.h"

static double any_double(struct test_case *test) {
    static const double special[] = {0.0,
                                     -0.0,
                                     __builtin_inf(),
                                     -__builtin_inf(),
                                     __builtin_nan(""),
                                     0x1p-1074,
                                     0x1p-1022,
                                     0x1.fffffffffffffp1023,
                                     0.5,
                                     9.5,
                                     0.0001,
                                     0.00009999995,
                                     1e21,
                                     1e22,
                                     1e23};
    unsigned kind = below(test, 8);
    if (kind == 0)
        return ANY_OF(test, special);
    if (kind <= 2)
        return __builtin_bit_cast(double, kind == 1 ? random_bits(test) : any_integer(test));
    // Short binary fractions make ties, and short decimal ones near ties.
    double value = (double)(int64_t)any_integer(test);
    for (unsigned steps = below(test, 24); steps > 0; steps--)
        value /= kind <= 4 ? 2 : 10;
    return value;
}

static void add_flags(struct test_case *test, const char *allowed) {
    for (; *allowed; allowed++)
        if (one_in(test, 4))
            add_char(&test->format, *allowed);
}

// Either amount may be a star. The arguments are numbered, so that they need not all be used:
// the format starts by printing the first two.
static void add_amounts(struct test_case *test, unsigned longest_precision) {
    unsigned width = below(test, 4), precision = longest_precision ? below(test, 6) : 0;
    if (width == 1)
        add_text(&test->format, "*1$");
    else if (width == 2)
        add_number(&test->format, 1 + below(test, 30), 10);
    if (precision >= 2)
        add_text(&test->format, precision == 2 ? ".*2$" : ".");
    if (precision >= 4 && !one_in(test, 20))
        add_number(&test->format, below(test, one_in(test, 10) ? longest_precision : 20), 10);
}

static char add_conversion(struct test_case *test) {
    static const char *const lengths[] = {"hh", "h", "", "", "l", "ll", "z", "j", "t"};
    char conversion = ANY_CHAR(test, "diuxXobcspfFeEgGaAfeg");
    bool is_text = conversion == 'c' || conversion == 's' || conversion == 'p';
    bool is_float =
        (conversion | 32) == 'a' || ((conversion | 32) >= 'e' && (conversion | 32) <= 'g');
    // glibc drops the zeros of %#g when rounding carries into a new digit.
    add_flags(test, is_text ? "-" : (conversion | 32) == 'g' ? "-+ 0" : "-+ 0#");
    add_amounts(test, conversion == 'c' || conversion == 'p' ? 0 : TEXT_CAPACITY);
    const char *length = is_text || is_float ? "" : ANY_OF(test, lengths);
    add_text(&test->format, length);
    add_char(&test->format, conversion);
    if (is_float)
        return 'f';
    if (conversion == 's')
        return 's';
    return conversion == 'p' || (*length && *length != 'h') ? 'l' : 'i';
}

static void printf_case(struct test_case *test) {
    static const char *const strings[] = {"", "a", "two words", "na\xc3\xafve",
                                          "0123456789012345678901234"};
    add_text(&test->format, "%1$d%%%2$+d<%3$");
    char type = add_conversion(test), *out = test->output.bytes;
    add_text(&test->format, ">");
    int width = (int)below(test, 60), precision = (int)below(test, 30) - 5;
    // glibc pads a left-aligned float with zeros if a numbered star made it left-aligned.
    width = type == 'f' ? width / 2 : width - 30;
    size_t size = one_in(test, 8) ? below(test, 30) : TEXT_CAPACITY;
    const char *format = test->format.bytes;
    int (*print)(char *, size_t, const char *, ...) = test->libc->snprintf;
    record(test, type == 'f'   ? print(out, size, format, width, precision, any_double(test))
                 : type == 's' ? print(out, size, format, width, precision, ANY_OF(test, strings))
                 : type == 'l'
                     ? print(out, size, format, width, precision, any_integer(test))
                     : print(out, size, format, width, precision, (int)any_integer(test)));
    record_output(test);
}

static void add_literal(struct test_case *test) {
    for (unsigned size = below(test, one_in(test, 8) ? 70 : 12); size > 0; size--)
        add_char(&test->format, ANY_CHAR(test, "ab $&\x01\x7f\x80\xa5\xff"));
}

static unsigned near_power_of_ten(struct test_case *test) {
    unsigned power = 1;
    for (unsigned steps = below(test, 10); steps > 0; steps--)
        power *= 10;
    return one_in(test, 2) ? (unsigned)any_integer(test) : power + below(test, 3) - 1;
}

// Arguments in order among literal text, all at any alignment and across the formatter's pieces.
static void sentence_case(struct test_case *test) {
    static const char *const integers[] = {"%d", "%u", "%d", "%u", "%i", "%x", "%o", "%5d", "%hu"};
    static const char *const texts[] = {"%s", "%s", "%s", "%.19s", "%9s", "%-300s"};
    static const char *const reals[] = {"%f", "%e", "%g", "%.2f", "%.17g", "%.18e", "%.12f"};
    const char *conversions[] = {ANY_OF(test, integers), ANY_OF(test, texts),    "%%",
                                 ANY_OF(test, reals),    ANY_OF(test, integers), "%ld"};
    for (unsigned size = below(test, one_in(test, 4) ? TEXT_CAPACITY / 2 : 50); size > 0; size--)
        add_char(&test->input, ANY_CHAR(test, "xy%\x80\x01"));
    add_text(&test->format, "12345678");
    for (unsigned i = 0, count = 1 + below(test, 6); i < count; i++) {
        add_text(&test->format, conversions[i]);
        add_literal(test);
    }
    unsigned skipped = below(test, 8), offset = below(test, 8);
    const char *text = test->input.bytes + below(test, test->input.size + 1);
    unsigned first = near_power_of_ten(test), second = near_power_of_ten(test);
    double real = any_double(test);
    uint64_t last = any_integer(test);
    size_t size = one_in(test, 8) ? below(test, TEXT_CAPACITY - 8) : TEXT_CAPACITY - 8;
    for (unsigned i = 0; i <= offset; i++)
        test->output.bytes[i] = i < offset ? '_' : '\0';
    record(test,
           test->libc->snprintf(test->output.bytes + offset, size, test->format.bytes + skipped,
                                first, text, real, second, last));
    record_output(test);
}

// Short decimals of any exponent are as near to a tie, or to a power of ten, as a double gets.
static void near_tie_case(struct test_case *test) {
    static const char *const formats[] = {"%.*e", "%.*g", "%.*f"};
    unsigned digits = below(test, 21);
    add_number(&test->input, 1 + below(test, 9), 10);
    add_char(&test->input, '.');
    unsigned filler = below(test, 4);
    for (unsigned i = 0; i < digits; i++)
        add_char(&test->input, filler == 0 ? '9' : filler == 1 ? '0' : '0' + (int)below(test, 10));
    add_text(&test->input, one_in(test, 2) ? "5e" : one_in(test, 4) ? "e-" : "5e-");
    add_number(&test->input, below(test, one_in(test, 2) ? 30 : 325), 10);
    double value = test->libc->strtod(test->input.bytes, NULL);
    record(test, __builtin_bit_cast(int64_t, value));
    const char *format = ANY_OF(test, formats);
    int precision = (int)(digits + below(test, 2));
    record(test, test->libc->snprintf(test->output.bytes, TEXT_CAPACITY, format, precision, value));
    record_output(test);
}

// The checksum is 0 if the double comes back unchanged.
static void round_trip_case(struct test_case *test) {
    double value =
        one_in(test, 2) ? __builtin_bit_cast(double, random_bits(test)) : any_double(test);
    test->libc->snprintf(test->output.bytes, TEXT_CAPACITY, "%.17g", value);
    double back = test->libc->strtod(test->output.bytes, NULL);
    test->checksum = __builtin_isnan(value)
                         ? !__builtin_isnan(back)
                         : __builtin_bit_cast(uint64_t, value) ^ __builtin_bit_cast(uint64_t, back);
    if (test->checksum) // two libraries must not agree on a failure
        record(test, (intptr_t)test->libc);
}

#endif
