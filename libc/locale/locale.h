// There are two locales, C and C.UTF-8. They differ in what patterns take for a character, and in
// whether those beyond ASCII have a class and a case.
#ifndef LIBC_LOCALE_LOCALE_H
#define LIBC_LOCALE_LOCALE_H

#include "libc/internal/link_step/parts.h"
#include <locale.h>

// A locale_t points to nothing. It is this mark, and a bit for each category that is in UTF-8.
enum { LOCALE_MARK = 1 << LC_ALL };

unsigned __lanec_utf8_categories(locale_t locale);

static inline bool has_utf8_characters(locale_t locale) {
    return __lanec_utf8_categories(locale) >> LC_CTYPE & 1;
}

// What uselocale has given the calling thread.
OPTIONAL locale_t __lanec_own_locale(void);

// Of the calling thread's locale.
OPTIONAL bool __lanec_is_utf8_locale(void);

// Constant in a program that cannot reach setlocale or uselocale.
static inline bool is_utf8_locale(void) {
    return __lanec_is_utf8_locale && __lanec_is_utf8_locale();
}

#endif
