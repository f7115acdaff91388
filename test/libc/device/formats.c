// The corners of printf, scanf and strtod that the seeded cases leave out.
// flags: -fno-builtin -Wno-format
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EQUAL(left, right) (strcmp(left, right) == 0)

static char text[1200];

__attribute__((noinline)) static bool prints(const char *expected, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(text, format, arguments);
    va_end(arguments);
    return length == (int)strlen(expected) && EQUAL(text, expected);
}

__attribute__((noinline)) static bool is_refused(int error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    errno = 0;
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return length == -1 && errno == error;
}

static void prints_conversions(void) {
    assert(prints("a  -1|2.50 x 18446744073709551615", "%c%*d|%.*f %s %zu", 'a', 4, -1, 2, 2.5, "x",
                  SIZE_MAX));
    assert(prints("0b101 0B11 -1 65535 1234567", "%#b %#B %w8d %w16u %'wf64d", 5, 3, 255, -1,
                  INT64_C(1234567)));
    assert(prints("-5 ff 12", "%" PRId64 " %" PRIx8 " %" PRIuPTR, INT64_C(-5), 255, (uintptr_t)12));
    assert(
        prints("1.5 0x1.8p+0 1.00000e+06 100.", "%Lg %La %#g %#.3g", 1.5L, 1.5L, 999999.5, 100.0));
    assert(prints("1.0   |", "%0*.1f|", -6, 1.0));
    assert(prints("(null) (nil) 0x10", "%s %p %p", NULL, NULL, (void *)16));
    assert(prints("é€| é|  𝄞", "%ls|%3.4ls|%6lc", L"é€", L"é€", L'𝄞'));
    assert(prints("abc", "%.3s", (char[]){'a', 'b', 'c'}));
    errno = EPIPE;
    assert(prints("Broken pipe", "%m"));

    signed char small[2] = {0};
    int middle = 0;
    long large = -1;
    assert(prints("ab  1", "a%hhnb%n%3d%ln", small, &middle, 1, &large));
    assert(small[0] == 1 && small[1] == 0 && middle == 2 && large == 5);
}

#define TEN_ARGUMENTS 1, 2.0, 3L, "4", 5, 6, 7.0, 8, 9L, 0
#define TEN_CONVERSIONS "%d%g%ld%s%d%d%g%d%ld%d"
#define TIMES_TEN(x) x x x x x x x x x x

static void takes_any_arguments(void) {
    assert(prints(TIMES_TEN("1234567890"), TIMES_TEN(TEN_CONVERSIONS), TEN_ARGUMENTS, TEN_ARGUMENTS,
                  TEN_ARGUMENTS, TEN_ARGUMENTS, TEN_ARGUMENTS, TEN_ARGUMENTS, TEN_ARGUMENTS,
                  TEN_ARGUMENTS, TEN_ARGUMENTS, TEN_ARGUMENTS));

    // Forty numbered arguments, printed from the last to the first.
    static char format[400];
    static const char *const conversions[] = {"d", "d", "g", "ld", "s", "d", "d", "g", "d", "ld"};
    for (int position = 40, length = 0; position > 0; position--)
        length += sprintf(format + length, "%%%d$%s", position, conversions[position % 10]);
    assert(prints("0987654321098765432109876543210987654321", format, TEN_ARGUMENTS, TEN_ARGUMENTS,
                  TEN_ARGUMENTS, TEN_ARGUMENTS));
}

static void keeps_within_limits(void) {
    assert(snprintf(NULL, 0, "%d", 12345) == 5 && snprintf(text, 3, "%d", 12345) == 5 &&
           EQUAL(text, "12"));
    assert(snprintf(text, 4, "%.*f", INT_MAX - 2, 0.5) == INT_MAX && EQUAL(text, "0.5"));
    assert(is_refused(EOVERFLOW, "%*d%d", INT_MAX, 1, 2) &&
           is_refused(EOVERFLOW, "%2147483648d", 1));
    assert(is_refused(EINVAL, "%y", 1) && is_refused(EINVAL, "100%") &&
           is_refused(EINVAL, "%2$d", 1, 2));
    assert(is_refused(EILSEQ, "%lc", 0xd800));
}

static int allocate_text(char **allocated, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(allocated, format, arguments);
    va_end(arguments);
    return length;
}

static void allocates_text(void) {
    char *first, *second, *word;
    assert(asprintf(&first, "%100d", 7) == 100 && strlen(first) == 100);
    assert(allocate_text(&second, "%s%0100d", first, 1) == 200 && second[199] == '1');
    assert(sscanf(second, "%ms", &word) == 1 && EQUAL(word, second + 99));
    free(first);
    free(second);
    free(word);
}

static void converts_exactly(void) {
    char *end;
    assert(prints("0.1000000000000000055511151231257827021181583404541015625", "%.55f", 0.1));
    assert(sprintf(text, "%.0f", DBL_MAX) == 309 && atof(text) == DBL_MAX &&
           EQUAL(text + 303, "858368"));
    assert(sprintf(text, "%.1074f", DBL_TRUE_MIN) == 1076 && EQUAL(text + 1070, "265625"));
    errno = 0;
    assert(strtod(text, &end) == DBL_TRUE_MIN && !*end && errno == 0);

    // A tie, until a digit far beyond those that are kept.
    sprintf(text, "9007199254740993.%01000d", 0);
    assert(strtold(text, NULL) == 9007199254740992.0);
    assert(strtod(strcat(text, "1"), NULL) == 9007199254740994.0);
    // Rounding to a double first would make this a tie.
    assert(strtof("1.00000005960464477539062500001", NULL) == 0x1.000002p0F && errno == 0);
    assert(strtod("-1e309", NULL) == -__builtin_inf() && errno == ERANGE);
}

__attribute__((noinline)) static int scan(const char *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = vsscanf(input, format, arguments);
    va_end(arguments);
    return assigned;
}

static void scans(void) {
    int a = 0, b = 0;
    long double real;
    void *pointers[2];
    wchar_t wide[3];
    assert(scan("1 0b11", "%2$d%1$b", &a, &b) == 2 && a == 3 && b == 1);
    assert(scan("1.259", "%4Lf%d", &real, &a) == 2 && real == 1.25 && a == 9);
    assert(scan("0x10 (nil)", "%p%p", pointers, pointers + 1) == 2 && pointers[0] == (void *)16 &&
           !pointers[1]);
    assert(scan("é€x", "%2ls%n", wide, &a) == 1 && memcmp(wide, L"é€", sizeof wide) == 0 && a == 5);
    assert(scan(" ab", "%2c", strcpy(text, "...")) == 1 && EQUAL(text, " a."));
    assert(scan("", "%d", &a) == EOF && scan(" ", " x") == EOF && scan("", " %n", &a) == 0 &&
           a == 0);
    assert(scan("\xff", "%lc", wide) == EOF && errno == EILSEQ);
    assert(scan("1", "%[", text) == 0 && errno == EINVAL);
    // ISO C makes each of these a matching failure.
    assert(scan("100ergs", "%Lf", &real) == 0 && scan("0xg", "%x", &a) == 0 &&
           scan("ab", "%3c", text) == 0);
}

int main(void) {
    prints_conversions();
    takes_any_arguments();
    keeps_within_limits();
    allocates_text();
    converts_exactly();
    scans();
}
