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
