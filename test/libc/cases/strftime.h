#ifndef TEST_LIBC_CASES_STRFTIME_H
#define TEST_LIBC_CASES_STRFTIME_H

#include "case.h"

static void add_date_conversion(struct test_case *test) {
    static const char *const modified[] = {"Ec", "EC", "Ex", "EX", "Ey", "EY", "Od", "Oe",
                                           "OH", "OI", "Om", "OM", "OS", "Ou", "OU", "OV",
                                           "Ow", "OW", "Oy", "z",  "n",  "t",  "%"};
    add_char(&test->format, '%');
    if (one_in(test, 5)) {
        add_text(&test->format, ANY_OF(test, modified));
        return;
    }
    if (one_in(test, 3))
        add_char(&test->format, ANY_CHAR(test, "_-0^"));
    if (one_in(test, 5))
        add_number(&test->format, 1 + below(test, 30), 10);
    add_char(&test->format, ANY_CHAR(test, "aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyYZ"));
}

static void strftime_case(struct test_case *test) {
    const time_t year_1001 = -30578688000, year = 31556952, day = 86400;
    time_t time = year_1001 + below(test, 8990) * year;
    // Week numbers are hardest around the new year.
    time += below(test, (size_t)(one_in(test, 2) ? year : 14 * day)) - 7 * day;
    struct tm date;
    test->libc->gmtime_r(&time, &date);
    date.tm_gmtoff = ((long)below(test, 100) - 50) * 900;
    for (unsigned count = 1 + below(test, 3); count > 0; count--) {
        add_date_conversion(test);
        add_char(&test->format, ANY_CHAR(test, " :x"));
    }
    size_t size = one_in(test, 8) ? below(test, 30) : TEXT_CAPACITY;
    size_t length = test->libc->strftime(test->output.bytes, size, test->format.bytes, &date);
    test->output.bytes[length] = '\0';
    record_output(test);
}

#endif
