#ifndef TEST_LIBC_CASES_ALL_H
#define TEST_LIBC_CASES_ALL_H

#include "numbers.h"
#include "printf.h"
#include "scanf.h"
#include "strftime.h"

static const struct family {
    const char *name;
    void (*run)(struct test_case *);
} families[] = {
    {"printf", printf_case},
    {"scanf", scanf_case},
    {"strtod", strtod_case},
    {"strtol", strtol_case},
    {"strftime", strftime_case},
    {"%.17g then strtod", round_trip_case},
    {"printf of a sentence", sentence_case},
    {"printf near a tie", near_tie_case},
};

enum { FAMILY_COUNT = sizeof families / sizeof *families };

#endif
