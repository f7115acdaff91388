// The wide printf and scanf, and small GNU functions, against the host's libc.
#include "test/libc/host/host_build.h"
#include "test/libc/host/random_text.h"
#include "test/tap.h"
#include <locale.h>
#include <math.h>
#include <time.h>
#include <wchar.h>

OURS(initstate);
OURS(jn);
OURS(random);
OURS(strverscmp);
OURS(swprintf);
OURS(swscanf);
OURS(wcsftime);
OURS(yn);

// The device's heap needs a server.
void *device_malloc(size_t size) {
    return malloc(size);
}

void *device_realloc(void *block, size_t size) {
    return realloc(block, size);
}

void device_free(void *block) {
    free(block);
}

enum { CASES = 50000 };

static char format[TEXT_SIZE], text[TEXT_SIZE];
static wchar_t wide_format[TEXT_SIZE], wide_text[TEXT_SIZE], ours[TEXT_SIZE], theirs[TEXT_SIZE];

static void begin_case(void) {
    mbstowcs(wide_format, format, TEXT_SIZE);
    mbstowcs(wide_text, text, TEXT_SIZE);
    memset(ours, 0, sizeof ours);
    memset(theirs, 0, sizeof theirs);
}

static bool agree(long our_result, long their_result) {
    if (our_result == their_result && (our_result < 0 || !wmemcmp(ours, theirs, TEXT_SIZE)))
        return true;
    printf("# '%s' with '%s': %ld for %ld\n", format, text, our_result, their_result);
    return false;
}

static bool prints_alike(void) {
    for (int i = 0; i < CASES; i++) {
        SOME_OF(text, 5, "a", "é", "€", "😀", " ");
        format[0] = '\0';
        static const char *const conversions[] = {"1$d", "2$s", "3$ls", "4$lc", "5$g", "6$c"};
        for (size_t j = 0; j < COUNT(conversions); j++)
            snprintf(strchr(format, '\0'), 32, "%s%%%.2s%s%s%s", ONE_OF("", "ü", "%%"),
                     conversions[j], ONE_OF("", "3", "-7", "60"), ONE_OF("", "", ".0", ".2"),
                     conversions[j] + 2);
        begin_case();
        size_t size = below(4) ? TEXT_SIZE : below(60);
        int number = (int)mrand48();
        if (!agree(device_swprintf(ours, size, wide_format, number, text, wide_text, L'ß',
                                   number / 7.0, 'c'),
                   swprintf(theirs, size, wide_format, number, text, wide_text, L'ß', number / 7.0,
                            'c')))
            return false;
    }
    return true;
}

static bool scans_alike(void) {
    for (int i = 0; i < CASES; i++) {
        SOME_OF(text, 7, "a", "é", "€", " ", "12", "7", "β", ",");
        SOME_OF(format, 3, "%d", "%2d", "%*d", "%ls", "%2ls", "%lc", "%l[a-zα-ω]", "%*l[^,€]",
                "%3l[é€0-9]", "é", " ", ",", "%n", "%lf");
        begin_case();
        if (!agree(device_swscanf(wide_text, wide_format, ours, ours + 64, ours + 128),
                   swscanf(wide_text, wide_format, theirs, theirs + 64, theirs + 128)))
            return false;
    }
    return true;
}

static bool dates_alike(void) {
    for (int i = 0; i < CASES / 10; i++) {
        SOME_OF(format, 5, "%A", "%c", "%10B", "年", "😀", "%j", "%-d");
        begin_case();
        struct tm *date = gmtime(&(time_t){lrand48()});
        size_t size = 1 + below(60), length = wcsftime(theirs, size, wide_format, date);
        if (device_wcsftime(ours, size, wide_format, date) != length ||
            wmemcmp(ours, theirs, length))
            return agree(0, 1);
    }
    return true;
}

static bool versions_alike(void) {
    for (int i = 0; i < CASES; i++) {
        SOME_OF(format, 5, "0", "0", "1", "9", ".", "a");
        SOME_OF(text, 5, "0", "0", "1", "9", ".", "a");
        int our_order = device_strverscmp(format, text), order = strverscmp(format, text);
        if ((our_order > 0) != (order > 0) || (our_order < 0) != (order < 0))
            return agree(0, 1);
    }
    return true;
}

static bool generators_alike(void) {
    static int32_t our_state[80], state[80];
    bool is_same = true;
    for (size_t size = 8; size < 320; size += 4) {
        device_initstate((unsigned)size << 23, (char *)our_state, size);
        initstate((unsigned)size << 23, (char *)state, size);
        for (int i = 0; i < 200; i++)
            is_same &= device_random() == random();
    }
    return is_same;
}

// Where a function oscillates, its error counts against the size of its swings.
static bool bessel_is_close(void) {
    double worst = 0;
    for (int i = 0; i < CASES; i++) {
        int order = (int)below(i % 2 ? 3 : 60) - 1;
        double x = i % 3 ? 60 * drand48() : exp(60 * drand48() - 30),
               swing = x > abs(order) ? sqrt(M_2_PI / fmax(x, 1)) : 0;
        long double j = jnl(order, x), y = ynl(order, x);
        if (fabsl(j) > 1e-300 && fabsl(y) < 1e300)
            worst =
                fmax(worst, (double)fmaxl(fabsl(device_jn(order, x) - j) / fmaxl(fabsl(j), swing),
                                          fabsl(device_yn(order, x) - y) / fmaxl(fabsl(y), swing)));
        if (isnan(device_jn(order, x) + device_yn(order, x)))
            return false;
    }
    printf("# worst error: %.2g\n", worst);
    return worst < 1e-14;
}

int main(void) {
    tap_check(setlocale(LC_CTYPE, "C.UTF-8"), "the host has a UTF-8 locale");
    tap_check(prints_alike(), "swprintf");
    tap_check(scans_alike(), "swscanf");
    tap_check(dates_alike(), "wcsftime");
    tap_check(versions_alike(), "strverscmp");
    tap_check(generators_alike(), "initstate");
    tap_check(bessel_is_close(), "the Bessel functions");
    return tap_finish();
}
