// This library's <ctype.h> functions take any int, and know only ASCII.
#include "libc/locale/locale.h"
#include "libc/wchar/unicode.h"
#include <ctype.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { FIRST_NON_ASCII = 0x80 };

static bool needs_table(wint_t c, bool is_utf8) {
    return (uint32_t)c - FIRST_NON_ASCII <= LAST_UNICODE_CHARACTER - FIRST_NON_ASCII && is_utf8;
}

__attribute__((noinline)) uint32_t __lanec_unicode_look_up(const uint32_t *runs, uint32_t count,
                                                           uint32_t character) {
    const uint32_t values = (1U << UNICODE_VALUE_BITS) - 1;
    for (; count > 1; count -= count / 2)
        runs += runs[count / 2] <= UNICODE_RUN(character, values) ? count / 2 : 0;
    return *runs & values;
}

static bool has_class(wint_t c, uint32_t class) {
    return class && unicode_value(&__lanec_unicode_classes, (uint32_t)c) & class;
}

static wint_t shifted(wint_t c, const struct unicode_table *table) {
    return c + (wint_t)__lanec_unicode_shifts[unicode_value(table, (uint32_t)c)];
}

// Defines name and name_l as that expression of `c` and `is_utf8`.
#define IN_EITHER_LOCALE(result, name, expression)                                                 \
    result name(wint_t c) {                                                                        \
        bool is_utf8 = is_utf8_locale();                                                           \
        return expression;                                                                         \
    }                                                                                              \
    result name##_l(wint_t c, locale_t locale) {                                                   \
        bool is_utf8 = has_utf8_characters(locale);                                                \
        return expression;                                                                         \
    }

#define WIDE_CLASS(name)                                                                           \
    IN_EITHER_LOCALE(int, isw##name,                                                               \
                     needs_table(c, is_utf8) ? has_class(c, UNICODE_##name) : is##name((int)c))

WIDE_CLASS(alnum)
WIDE_CLASS(alpha)
WIDE_CLASS(blank)
WIDE_CLASS(cntrl)
WIDE_CLASS(digit)
WIDE_CLASS(graph)
WIDE_CLASS(lower)
WIDE_CLASS(print)
WIDE_CLASS(punct)
WIDE_CLASS(space)
WIDE_CLASS(upper)
WIDE_CLASS(xdigit)

#define CLASS(name) {#name, UNICODE_##name, is##name}

static const struct {
    char name[sizeof "xdigit"];
    uint16_t in_unicode;
    int (*contains)(int) LIBC_OWN;
} classes[] = {
    CLASS(alnum), CLASS(alpha), CLASS(blank), CLASS(cntrl), CLASS(digit), CLASS(graph),
    CLASS(lower), CLASS(print), CLASS(punct), CLASS(space), CLASS(upper), CLASS(xdigit),
};

enum { CLASS_COUNT = sizeof classes / sizeof *classes };
enum { NO_MAPPING, TO_LOWER, TO_UPPER };

wctype_t wctype(const char *name) {
    for (int i = 0; i < CLASS_COUNT; i++)
        if (strcmp(name, classes[i].name) == 0)
            return i + 1;
    return 0;
}

static int is_in_class(wint_t c, wctype_t class, bool is_utf8) {
    if (class <= 0 || class > CLASS_COUNT)
        return false;
    return needs_table(c, is_utf8) ? has_class(c, classes[class - 1].in_unicode)
                                   : classes[class - 1].contains((int)c) != 0;
}

int iswctype(wint_t c, wctype_t class) {
    return is_in_class(c, class, is_utf8_locale());
}

int iswctype_l(wint_t c, wctype_t class, locale_t locale) {
    return is_in_class(c, class, has_utf8_characters(locale));
}

static wint_t lower_of(wint_t c, bool is_utf8) {
    return needs_table(c, is_utf8) ? shifted(c, &__lanec_unicode_to_lower)
                                   : (wint_t)tolower((int)c);
}

static wint_t upper_of(wint_t c, bool is_utf8) {
    return needs_table(c, is_utf8) ? shifted(c, &__lanec_unicode_to_upper)
                                   : (wint_t)toupper((int)c);
}

IN_EITHER_LOCALE(wint_t, towlower, lower_of(c, is_utf8))
IN_EITHER_LOCALE(wint_t, towupper, upper_of(c, is_utf8))

wctrans_t wctrans(const char *name) {
    if (strcmp(name, "tolower") == 0)
        return TO_LOWER;
    return strcmp(name, "toupper") == 0 ? TO_UPPER : NO_MAPPING;
}

wint_t towctrans(wint_t c, wctrans_t mapping) {
    if (mapping == NO_MAPPING)
        return c;
    return mapping == TO_LOWER ? towlower(c) : towupper(c);
}

wint_t towctrans_l(wint_t c, wctrans_t mapping, locale_t locale) {
    if (mapping == NO_MAPPING)
        return c;
    return mapping == TO_LOWER ? towlower_l(c, locale) : towupper_l(c, locale);
}

static int compare_folded(const wchar_t *left, const wchar_t *right, size_t limit, bool is_utf8) {
    for (; limit; limit--, left++, right++) {
        wchar_t first = (wchar_t)lower_of((wint_t)*left, is_utf8),
                second = (wchar_t)lower_of((wint_t)*right, is_utf8);
        if (!first || first != second)
            return (first > second) - (first < second);
    }
    return 0;
}

int wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t limit) {
    return compare_folded(left, right, limit, is_utf8_locale());
}

int wcsncasecmp_l(const wchar_t *left, const wchar_t *right, size_t limit, locale_t locale) {
    return compare_folded(left, right, limit, has_utf8_characters(locale));
}

int wcscasecmp(const wchar_t *left, const wchar_t *right) {
    return wcsncasecmp(left, right, SIZE_MAX);
}

int wcscasecmp_l(const wchar_t *left, const wchar_t *right, locale_t locale) {
    return wcsncasecmp_l(left, right, SIZE_MAX, locale);
}

int wcwidth(wchar_t c) {
    if (needs_table((wint_t)c, is_utf8_locale()))
        return (int)unicode_value(&__lanec_unicode_widths, (uint32_t)c) - 1;
    return isprint(c) ? 1 : c ? -1 : 0;
}

int wcswidth(const wchar_t *text, size_t limit) {
    int total = 0;
    for (; limit && *text; limit--, text++) {
        int width = wcwidth(*text);
        if (width < 0)
            return -1;
        total += width;
    }
    return total;
}
