#include "libc/locale/locale.h"

static _Thread_local locale_t own_locale; // NULL for the process's

locale_t __lanec_own_locale(void) {
    return own_locale ? own_locale : LC_GLOBAL_LOCALE;
}

locale_t uselocale(locale_t locale) {
    BRING_IN(__lanec_is_utf8_locale);
    BRING_IN(__lanec_own_locale);
    locale_t before = __lanec_own_locale();
    if (locale)
        own_locale = locale;
    return before;
}
