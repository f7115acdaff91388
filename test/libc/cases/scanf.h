// No input here stops inside a number, as "1e+" and "0x" do: glibc accepts those and ISO C does
// not.
#ifndef TEST_LIBC_CASES_SCANF_H
#define TEST_LIBC_CASES_SCANF_H

#include "numbers.h"

enum { SCANNED_ITEMS = 3, ITEM_WORDS = 4 };

static void add_integer_item(struct test_case *test) {
    static const char *const lengths[] = {"hh", "h", "", "l", "ll", "z", "j", "t"};
    char conversion = ANY_CHAR(test, "diuoxX");
    bool has_prefix = (conversion == 'i' || conversion == 'x') && one_in(test, 3);
    if (!has_prefix && one_in(test, 4))
        add_number(&test->format, 2 + below(test, 20), 10);
    add_text(&test->format, ANY_OF(test, lengths));
    add_char(&test->format, conversion);
    add_lead(test);
    add_text(&test->input, has_prefix ? "0x" : one_in(test, 8) ? "0" : "");
    add_number(&test->input, any_integer(test), has_prefix ? 16 : conversion == 'o' ? 8 : 10);
}

static void add_float_item(struct test_case *test) {
    add_text(&test->format, one_in(test, 2) ? "l" : "");
    add_char(&test->format, ANY_CHAR(test, "fegaEG"));
    add_lead(test);
    add_float(test);
}

static void add_text_item(struct test_case *test) {
    static const char *const conversions[] = {"s",       "s",     "[a-z]",  "[^,;]",
                                              "[]k-m-]", "[^]z]", "[-0-9k]"};
    if (one_in(test, 5)) {
        add_char(&test->format, 'c');
    } else {
        add_number(&test->format, 1 + below(test, ITEM_WORDS * 8 - 1), 10);
        add_text(&test->format, ANY_OF(test, conversions));
    }
    do
        add_char(&test->input, ANY_CHAR(test, "klmz]k\xe9 "));
    while (!one_in(test, 4));
}

static void scanf_case(struct test_case *test) {
    static const char *const separators[][2] = {
        {",", ","}, {" ;", " \t;"}, {",%%", ", %"}, {" , ", ","}, {",", ";"}};
    for (int i = 0; i < SCANNED_ITEMS; i++) {
        size_t start = test->input.size;
        add_text(&test->format, i > 0 && one_in(test, 8) ? "%*" : "%");
        unsigned kind = below(test, 3);
        (kind == 0 ? add_integer_item : kind == 1 ? add_float_item : add_text_item)(test);
        const char *const *separator = ANY_OF(test, separators);
        add_text(&test->format, separator[0]);
        add_text(&test->input, separator[1]);
        if (one_in(test, 16) || test->input.size + 1 == TEXT_CAPACITY) {
            test->input.bytes[start] = ANY_CHAR(test, "\0?");
            test->input.bytes[start + 1] = '\0';
            break;
        }
    }
    add_text(&test->format, "%n");
    uint64_t items[SCANNED_ITEMS + 1][ITEM_WORDS] = {{0}};
    record(test, test->libc->sscanf(test->input.bytes, test->format.bytes, items[0], items[1],
                                    items[2], items[3]));
    for (int i = 0; i < (SCANNED_ITEMS + 1) * ITEM_WORDS; i++)
        record(test, (int64_t)items[i / ITEM_WORDS][i % ITEM_WORDS]);
}

#endif
