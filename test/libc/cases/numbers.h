#ifndef TEST_LIBC_CASES_NUMBERS_H
#define TEST_LIBC_CASES_NUMBERS_H

#include "case.h"

static void add_sign(struct test_case *test) {
    if (one_in(test, 3))
        add_char(&test->input, ANY_CHAR(test, "--+"));
}

static void add_lead(struct test_case *test) {
    while (one_in(test, 5))
        add_char(&test->input, ANY_CHAR(test, " \t\n\v\f\r"));
    add_sign(test);
}

static void add_junk(struct test_case *test) {
    while (one_in(test, 3))
        add_char(&test->input, ANY_CHAR(test, "0189.+-eEpxXz ,\xe9"));
}

static void strtol_case(struct test_case *test) {
    static const int common_bases[] = {0, 0, 8, 10, 16};
    int base = one_in(test, 3) ? 2 + (int)below(test, 35) : ANY_OF(test, common_bases);
    add_lead(test);
    if (one_in(test, 4))
        add_text(&test->input, one_in(test, 2) ? "0x" : one_in(test, 2) ? "0X" : "00");
    if (!one_in(test, 16))
        add_number(&test->input, any_integer(test), base ? (unsigned)base : 10);
    add_junk(test);
    char *end;
    record(test, test->libc->strtol(test->input.bytes, &end, base));
    record(test, end - test->input.bytes);
    record_errno(test);
    record(test, (int64_t)test->libc->strtoul(test->input.bytes, &end, base));
    record(test, end - test->input.bytes);
    record_errno(test);
}

static void add_exponent(struct test_case *test, char letter, unsigned reach) {
    add_char(&test->input, one_in(test, 2) ? letter : letter - 'a' + 'A');
    add_sign(test);
    add_number(&test->input, one_in(test, 50) ? any_integer(test) : below(test, reach), 10);
}

static void add_mantissa(struct test_case *test, unsigned base) {
    unsigned longest = one_in(test, 50) ? TEXT_CAPACITY / 3 : 20;
    add_digits(test, 1 + below(test, longest), base);
    if (one_in(test, 3))
        return;
    add_char(&test->input, '.');
    add_digits(test, below(test, longest), one_in(test, 8) ? 2 : base);
}

// Multiplies the decimal digits from `start` on by a small factor.
static void multiply_digits(struct text *text, size_t start, unsigned factor) {
    unsigned carry = 0;
    for (size_t i = text->size; i-- > start; carry /= 10) {
        carry += (unsigned)(text->bytes[i] - '0') * factor;
        text->bytes[i] = (char)('0' + carry % 10);
    }
}

// The exact point halfway between two floats or two doubles, or just above or below it.
static void add_near_tie(struct test_case *test) {
    unsigned bits = one_in(test, 3) ? 25 : 54, farthest = bits == 25 ? 150 : TEXT_CAPACITY - 120;
    unsigned power = below(test, one_in(test, 20) && farthest < TEXT_CAPACITY ? farthest : 40);
    bool halves = !one_in(test, 3);
    size_t start = test->input.size;
    for (unsigned i = 0; i < power * 7 / 10 + 1; i++)
        add_char(&test->input, '0');
    add_number(&test->input, (random_bits(test) | UINT64_C(1) << 63) >> (64 - bits) | 1, 10);
    for (unsigned left = power, steps; left > 0; left -= steps) {
        unsigned factor = 1;
        for (steps = 0; steps < left && steps < 8; steps++)
            factor *= halves ? 5 : 2;
        multiply_digits(&test->input, start, factor);
    }
    char *last = &test->input.bytes[test->input.size - 1];
    unsigned side = below(test, 3);
    if (side == 1) {
        add_text(&test->input, ".000000000000000000001");
    } else if (side == 2 && *last > '0') {
        --*last;
        add_text(&test->input, ".999999999999999999999");
    }
    add_text(&test->input, "e-");
    add_number(&test->input, halves ? power : 0, 10);
}

// A whole number, with nothing left dangling.
static void add_float(struct test_case *test) {
    static const char *const special[] = {"inf",
                                          "INFINITY",
                                          "nan",
                                          "NaN",
                                          "0",
                                          ".5",
                                          "5.",
                                          "0e999999999999999999999",
                                          "1.7976931348623158e308",
                                          "1.7976931348623159e308",
                                          "2.2250738585072011e-308",
                                          "2.2250738585072013e-308",
                                          "2.4703282292062327e-324",
                                          "2.4703282292062328e-324",
                                          "3.4028235677973366e38",
                                          "1.17549433e-38",
                                          "7.0064923216240854e-46",
                                          "0x1p-1074",
                                          "0x1.8p-1074",
                                          "0x.8p1"};
    unsigned kind = below(test, 10);
    if (kind == 0) {
        add_text(&test->input, ANY_OF(test, special));
    } else if (kind <= 2) {
        add_near_tie(test);
    } else if (kind == 3) {
        add_text(&test->input, "0x");
        add_mantissa(test, 16);
        add_exponent(test, 'p', 100);
    } else {
        add_mantissa(test, 10);
        if (kind >= 6)
            add_exponent(test, 'e', kind == 6 ? 60 : 350);
    }
}

static void strtod_case(struct test_case *test) {
    static const char *const broken[] = {"",     ".",     ".e1",      "0x",      "0x.",   "0xp1",
                                         "1e",   "1e+",   "0x1p",     "in",      "infin", "na",
                                         "nan(", "nan()", "nan(a_b)", "nan(a b)"};
    add_lead(test);
    if (one_in(test, 20))
        add_text(&test->input, ANY_OF(test, broken));
    else
        add_float(test);
    add_junk(test);
    char *end;
    // Hosts differ on whether a number that rounds up to the least normal one has underflowed.
    double wide = test->libc->strtod(test->input.bytes, &end);
    record(test, __builtin_bit_cast(int64_t, wide));
    record(test, end - test->input.bytes);
    if (__builtin_fabs(wide) == __DBL_MIN__)
        *test->libc->errno_location() = 0;
    record_errno(test);
    float narrow = test->libc->strtof(test->input.bytes, &end);
    record(test, __builtin_bit_cast(int32_t, narrow));
    record(test, end - test->input.bytes);
    if (__builtin_fabsf(narrow) == __FLT_MIN__)
        *test->libc->errno_location() = 0;
    record_errno(test);
}

#endif
