// The wide printf and scanf, iconv, and small GNU functions, against the host's libc.
#include "libc/stdlib/chacha.h"
#include "test/libc/host/host_build.h"
#include "test/libc/host/random_text.h"
#include "test/tap.h"
#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <time.h>
#include <wchar.h>

OURS(__errno_location);
OURS(iconv);
OURS(iconv_close);
OURS(iconv_open);
OURS(initstate);
OURS(jn);
OURS(random);
OURS(setlocale);
OURS(strverscmp);
OURS(swprintf);
OURS(swscanf);
OURS(wcsftime);
OURS(wcwidth);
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

static bool widths_alike(void) {
    for (wchar_t character = -1; character <= 0x110000; character++)
        if (device_wcwidth(character) != wcwidth(character))
            return false;
    return true;
}

struct conversion {
    char bytes[TEXT_SIZE];
    size_t result, unread, room;
    int error;
};

static struct conversion convert(bool is_ours, const char *to, const char *from, const void *input,
                                 size_t size, size_t room) {
    struct conversion done = {.unread = size, .room = room};
    iconv_t converter = (is_ours ? device_iconv_open : iconv_open)(to, from);
    char *in = (char *)input, *out = done.bytes;
    done.result = (is_ours ? device_iconv : iconv)(converter, &in, &done.unread, &out, &done.room);
    done.error = done.result != (size_t)-1 ? 0 : is_ours ? *device___errno_location() : errno;
    (is_ours ? device_iconv_close : iconv_close)(converter);
    return done;
}

static const char *some_encoding(void) {
    return ONE_OF("ascii", "ISO-8859-1", "UTF-8", "utf8", "UTF-16", "UTF-16LE", "UTF-16BE",
                  "UTF-32", "UTF-32LE", "UTF-32BE", "UCS-2", "UCS-2BE", "UCS-4", "UCS-4LE");
}

// Texts are cut short and outputs are tight. UTF-8 and ASCII also get bytes that are no character.
static bool conversions_alike(void) {
    for (int i = 0; i < CASES / 5; i++) {
        const char *from = some_encoding();
        snprintf(format, sizeof format, "%s%s", some_encoding(),
                 ONE_OF("", "", "//TRANSLIT", "//IGNORE"));
        SOME_OF(text, 6, "a", "\u00e9", "\u00df", "\u20ac", "\u0142", "\u4e2d", "\ufb01",
                "\U0001f600", "\U0001d400", "\U000e0041");
        char source[32];
        snprintf(source, sizeof source, "%s//IGNORE", from);
        struct conversion input = convert(false, source, "UTF-8", text, strlen(text), TEXT_SIZE);
        size_t size = TEXT_SIZE - input.room, room = below(3) ? TEXT_SIZE : 4 + below(12);
        if (size && from[0] >= 'a' && !below(3))
            input.bytes[below(size)] = (char)0x80;
        else if (size && !below(3) && !strstr(format, "IGNORE")) // glibc's error varies there
            size--;
        room = strstr(format, "IGNORE") || from[0] >= 'a' ? TEXT_SIZE : room;
        struct conversion our = convert(true, format, from, input.bytes, size, room);
        struct conversion their = convert(false, format, from, input.bytes, size, room);
        if (our.result != their.result || our.error != their.error || our.unread != their.unread ||
            our.room != their.room || memcmp(our.bytes, their.bytes, room - our.room) != 0) {
            printf("# '%s' (%zu) from %s to %s (%zu): %zd, error %d, %zu, %zu for %zd, error %d, "
                   "%zu, %zu\n",
                   text, size, from, format, room, our.result, our.error, our.unread, our.room,
                   their.result, their.error, their.unread, their.room);
            return false;
        }
    }
    return true;
}

static bool use_locale(const char *name) {
    return setlocale(LC_CTYPE, name) && device_setlocale(LC_CTYPE, name);
}

// RFC 8439, appendix A.1, the third vector.
static bool chacha_is_right(void) {
    uint32_t block[CHACHA_WORDS];
    chacha_block(block, (const uint32_t[CHACHA_KEY_WORDS]){[7] = 1 << 24}, 1);
    return block[0] == 0x2452eb3a && block[1] == 0x9249f8ec;
}

int main(void) {
    tap_check(widths_alike() && conversions_alike(), "wcwidth and iconv in the C locale");
    tap_check(use_locale("C.UTF-8"), "the host has a UTF-8 locale");
    tap_check(widths_alike() && conversions_alike(), "wcwidth and iconv in that");
    tap_check(chacha_is_right(), "the cipher behind arc4random");
    tap_check(prints_alike(), "swprintf");
    tap_check(scans_alike(), "swscanf");
    tap_check(dates_alike(), "wcsftime");
    tap_check(versions_alike(), "strverscmp");
    tap_check(generators_alike(), "initstate");
    tap_check(bessel_is_close(), "the Bessel functions");
    return tap_finish();
}
