// The functions that take a locale, and do the same in both of ours.
#define _GNU_SOURCE 1
#include <ctype.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

// NOLINTBEGIN(bugprone-macro-parentheses): types
#define LIST(...) __VA_ARGS__
#define IN_ANY_LOCALE(result, name, parameters, arguments)                                         \
    result name##_l(LIST parameters, locale_t locale) {                                            \
        (void)locale;                                                                              \
        return name(LIST arguments);                                                               \
    }

#define OF_BYTE(name) IN_ANY_LOCALE(int, name, (int c), (c))
#define COMPARISON(name, unit)                                                                     \
    IN_ANY_LOCALE(int, name, (const unit *left, const unit *right), (left, right))
#define REAL(result, name, unit)                                                                   \
    IN_ANY_LOCALE(result, name, (const unit *text, unit **end), (text, end))
#define INTEGER(result, name, unit)                                                                \
    IN_ANY_LOCALE(result, name, (const unit *text, unit **end, int base), (text, end, base))
#define INTEGER_IN_C23(result, name, unit)                                                         \
    __typeof__(name) __lanec_c23_##name;                                                           \
    INTEGER(result, __lanec_c23_##name, unit)
// NOLINTEND(bugprone-macro-parentheses)

OF_BYTE(isalnum)
OF_BYTE(isalpha)
OF_BYTE(isblank)
OF_BYTE(iscntrl)
OF_BYTE(isdigit)
OF_BYTE(isgraph)
OF_BYTE(islower)
OF_BYTE(isprint)
OF_BYTE(ispunct)
OF_BYTE(isspace)
OF_BYTE(isupper)
OF_BYTE(isxdigit)
OF_BYTE(tolower)
OF_BYTE(toupper)

COMPARISON(strcasecmp, char)
COMPARISON(strcoll, char)
COMPARISON(wcscoll, wchar_t)

REAL(double, strtod, char)
REAL(float, strtof, char)
REAL(long double, strtold, char)
INTEGER(long, strtol, char)
INTEGER(long long, strtoll, char)
INTEGER(unsigned long, strtoul, char)
INTEGER(unsigned long long, strtoull, char)
INTEGER_IN_C23(long, strtol, char)
INTEGER_IN_C23(unsigned long, strtoul, char)

REAL(double, wcstod, wchar_t)
REAL(float, wcstof, wchar_t)
REAL(long double, wcstold, wchar_t)
INTEGER(long, wcstol, wchar_t)
INTEGER(long long, wcstoll, wchar_t)
INTEGER(unsigned long, wcstoul, wchar_t)
INTEGER(unsigned long long, wcstoull, wchar_t)
INTEGER_IN_C23(long, wcstol, wchar_t)
INTEGER_IN_C23(unsigned long, wcstoul, wchar_t)

IN_ANY_LOCALE(char *, nl_langinfo, (nl_item item), (item))
IN_ANY_LOCALE(char *, strerror, (int error), (error))
IN_ANY_LOCALE(int, strncasecmp, (const char *left, const char *right, size_t limit),
              (left, right, limit))
IN_ANY_LOCALE(size_t, strxfrm, (char *key, const char *text, size_t room), (key, text, room))
IN_ANY_LOCALE(size_t, wcsxfrm, (wchar_t * key, const wchar_t *text, size_t room), (key, text, room))
IN_ANY_LOCALE(wctrans_t, wctrans, (const char *name), (name))
IN_ANY_LOCALE(wctype_t, wctype, (const char *name), (name))
IN_ANY_LOCALE(size_t, strftime,
              (char *text, size_t room, const char *format, const struct tm *date),
              (text, room, format, date))
IN_ANY_LOCALE(size_t, wcsftime,
              (wchar_t * text, size_t room, const wchar_t *format, const struct tm *date),
              (text, room, format, date))
IN_ANY_LOCALE(char *, strptime, (const char *text, const char *format, struct tm *date),
              (text, format, date))
