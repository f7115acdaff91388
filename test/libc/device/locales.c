// Locales as objects, each thread with its own, and conversion between encodings.
// run: --threads 2
#define _GNU_SOURCE
#include "../../stdio/files.h"
#include <ctype.h>
#include <iconv.h>
#include <lanec/gpu.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

#define IS_CLASS(name, byte)                                                                       \
    (is##name##_l(byte, c) && isw##name##_l(byte, c) && !is##name##_l(0xe9, utf8))

static void characters(locale_t c, locale_t utf8) {
    assert(IS_CLASS(alnum, '7') && IS_CLASS(alpha, 'x') && IS_CLASS(blank, '\t') &&
           IS_CLASS(cntrl, 1) && IS_CLASS(digit, '0') && IS_CLASS(graph, '~') &&
           IS_CLASS(lower, 'q') && IS_CLASS(print, ' ') && IS_CLASS(punct, '!') &&
           IS_CLASS(space, '\n') && IS_CLASS(upper, 'Q') && IS_CLASS(xdigit, 'f'));
    assert(tolower_l('A', c) == 'a' && toupper_l('a', c) == 'A');
    assert(iswalpha_l(L'é', utf8) && !iswalpha_l(L'é', c) && !iswalpha_l(L'é', LC_GLOBAL_LOCALE));
    assert(towupper_l(L'é', utf8) == L'É' && towlower_l(L'É', c) == L'É');
    assert(iswctype_l(L'É', wctype_l("upper", utf8), utf8) &&
           towctrans_l(L'É', wctrans_l("tolower", utf8), utf8) == L'é');
}

static void texts(locale_t c, locale_t utf8) {
    char text[8];
    wchar_t wide[8];
    assert(!strcasecmp_l("Ab", "aB", c) && !strncasecmp_l("Abx", "aBy", 2, c) &&
           strcoll_l("B", "a", c) < 0 && wcscoll_l(L"a", L"B", c) > 0);
    assert(!wcscasecmp_l(L"Été", L"éTÉ", utf8) && wcsncasecmp_l(L"É", L"é", 1, c) < 0 &&
           !wcscasecmp(L"Ab", L"aB") && !wcsncasecmp(L"Ax", L"ay", 1));
    assert(strxfrm_l(text, "key", 8, c) == 3 && wcsxfrm_l(wide, L"key", 8, c) == 3);
    assert(!strcmp(strerror_l(EDOM, c), strerror(EDOM)) && !strcmp(nl_langinfo_l(MON_5, c), "May"));
    struct tm date = {0};
    assert(strptime_l("May", "%b", &date, c) && strftime_l(text, 8, "%m", &date, c) == 2 &&
           wcsftime_l(wide, 8, L"%m", &date, c) == 2 && !wcscmp(wide, L"05"));
}

#define READS_NUMBERS(to, L)                                                                       \
    (to##d_l(L##"1.5", NULL, c) == 1.5 && to##f_l(L##"2.5", NULL, c) == 2.5F &&                    \
     to##ld_l(L##".5", NULL, c) == 0.5 && to##l_l(L##"-7", NULL, 0, c) == -7 &&                    \
     to##ll_l(L##"-8", NULL, 0, c) == -8 && to##ul_l(L##"f", NULL, 16, c) == 15 &&                 \
     to##ull_l(L##"11", NULL, 2, c) == 3)

static void conversions(bool is_utf8) {
    char text[16] = "", *in = "é€😀\xe2", *out = text;
    size_t left = strlen(in), room = 4;
    iconv_t converter = iconv_open("UTF-16BE", "UTF-8");
    assert(FAILS(iconv(converter, &in, &left, &out, &room), (size_t)-1, E2BIG) && left == 5);
    room = 12;
    assert(FAILS(iconv(converter, &in, &left, &out, &room), (size_t)-1, EINVAL) && left == 1);
    assert(!memcmp(text, "\0\xe9\x20\xac\xd8\x3d\xde\0", 8) && iconv_close(converter) == 0);

    converter = iconv_open("ASCII//TRANSLIT", "UTF-16");
    in = "\xfe\xff\0\xe9\x20\xac\0", left = 8, out = text;
    assert(iconv(converter, &in, &left, &out, &room) == 2 &&
           !strcmp(text, is_utf8 ? "eEUR" : "?EUR"));
    assert(iconv(converter, NULL, NULL, NULL, NULL) == 0 && iconv_close(converter) == 0);
    assert(FAILS(iconv_open("KOI8-R", "UTF-8"), (iconv_t)-1, EINVAL));
}

int main(void) {
    locale_t c = newlocale(LC_ALL_MASK, "POSIX", NULL);
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", duplocale(LC_GLOBAL_LOCALE));
    assert(c && utf8 && FAILS(newlocale(LC_ALL_MASK, "tlh", NULL), NULL, ENOENT));
    assert(!strcmp(getlocalename_l(LC_CTYPE, utf8), "C.UTF-8") &&
           !strcmp(getlocalename_l(LC_TIME, utf8), "C"));
    characters(c, utf8);
    texts(c, utf8);
    assert(READS_NUMBERS(strto, ) && READS_NUMBERS(wcsto, L));

    bool is_utf8 = lanec_thread_index() == 1;
    assert(uselocale(is_utf8 ? utf8 : NULL) == LC_GLOBAL_LOCALE);
    lanec_sync_block();
    assert(!iswalpha(L'é') == !is_utf8 && wcswidth(L"a中\u0301", 9) == (is_utf8 ? 3 : -1) &&
           wcwidth(0) == 0);
    conversions(is_utf8);
    assert(uselocale(LC_GLOBAL_LOCALE) == (is_utf8 ? utf8 : LC_GLOBAL_LOCALE) && !iswalpha(L'é'));
    void (*volatile release)(locale_t) = freelocale; // or the call of an empty function is dropped
    release(utf8);
}
