// The process's locale, locales as objects, and the names of both.
#include "libc/internal/process.h"
#include "libc/locale/locale.h"
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { UNKNOWN = -1 };

static const char variables[][sizeof "LC_MONETARY"] = {
    [LC_CTYPE] = "LC_CTYPE",     [LC_NUMERIC] = "LC_NUMERIC",   [LC_TIME] = "LC_TIME",
    [LC_COLLATE] = "LC_COLLATE", [LC_MONETARY] = "LC_MONETARY", [LC_MESSAGES] = "LC_MESSAGES"};
static const char names[][sizeof "C.UTF-8"] = {"C", "C.UTF-8", "POSIX", "C.utf8"};

unsigned __lanec_utf8_categories(locale_t locale) {
    return locale == LC_GLOBAL_LOCALE ? process.locale.utf8_categories
                                      : (uintptr_t)locale & LC_ALL_MASK;
}

static locale_t locale_with(unsigned utf8_categories) {
    return (locale_t)(uintptr_t)(LOCALE_MARK | utf8_categories);
}

bool __lanec_is_utf8_locale(void) {
    return has_utf8_characters(__lanec_own_locale ? __lanec_own_locale() : LC_GLOBAL_LOCALE);
}

// Of the user's own locale, only the encoding is taken. One that is not UTF-8 is UNKNOWN.
static int environment_asks_for_utf8(int category) {
    const char *const choices[] = {"LC_ALL", variables[category], "LANG"};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        const char *name = getenv(choices[i]);
        if (!name || !*name)
            continue;
        if (strcasestr(name, "utf-8") || strcasestr(name, "utf8"))
            return true;
        return category == LC_CTYPE && strchr(name, '.') ? UNKNOWN : false;
    }
    return false;
}

// Returns whether the name gives that category UTF-8, or UNKNOWN.
static int read_name(const char *name, int category) {
    if (!*name)
        return environment_asks_for_utf8(category);
    const char *part = strstr(name, variables[category]);
    if (part && part[strlen(variables[category])] == '=')
        name = part + strlen(variables[category]) + 1;
    size_t length = part ? strcspn(name, ";") : strlen(name);
    for (int i = 0; i < (int)(sizeof names / sizeof *names); i++)
        if (strlen(names[i]) == length && strncmp(name, names[i], length) == 0)
            return i % 2;
    return UNKNOWN;
}

// Returns false, with errno, if there is no such locale.
static bool change_categories(unsigned *utf8, unsigned categories, const char *name) {
    unsigned changed = *utf8 & ~categories;
    for (int i = 0; i < LC_ALL; i++) {
        int is_utf8 = categories >> i & 1 ? read_name(name, i) : false;
        if (is_utf8 == UNKNOWN) {
            errno = ENOENT;
            return false;
        }
        changed |= (unsigned)is_utf8 << i;
    }
    *utf8 = changed;
    return true;
}

// Returns 0, with errno, for what is no category.
static unsigned mask_of(int category) {
    if (category >= LC_CTYPE && category <= LC_ALL)
        return category == LC_ALL ? LC_ALL_MASK : 1U << category;
    errno = EINVAL;
    return 0;
}

// Where the categories differ it is "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;" and so on, in `room`.
static const char *name_of(locale_t locale, unsigned categories, char *room) {
    unsigned utf8 = __lanec_utf8_categories(locale) & categories;
    if (!utf8 || utf8 == categories)
        return names[utf8 != 0];
    char *end = room;
    for (int i = 0; i < LC_ALL; i++)
        end = stpcpy(stpcpy(stpcpy(stpcpy(end, i ? ";" : ""), variables[i]), "="),
                     names[utf8 >> i & 1]);
    return room;
}

char *setlocale(int category, const char *name) {
    BRING_IN(__lanec_is_utf8_locale);
    unsigned categories = mask_of(category);
    if (!categories ||
        (name && !change_categories(&process.locale.utf8_categories, categories, name)))
        return NULL;
    return (char *)name_of(LC_GLOBAL_LOCALE, categories, process.locale.name);
}

const char *getlocalename_l(int category, locale_t locale) {
    static _Thread_local char room[LOCALE_NAME_SIZE];
    unsigned categories = mask_of(category);
    return categories ? name_of(locale, categories, room) : NULL;
}

locale_t newlocale(int categories, const char *name, locale_t base) {
    categories = categories == 1 << LC_ALL ? LC_ALL_MASK : categories; // as glibc allows
    if (!name || categories & ~LC_ALL_MASK) {
        errno = EINVAL;
        return NULL;
    }
    unsigned utf8 = __lanec_utf8_categories(base);
    return change_categories(&utf8, (unsigned)categories, name) ? locale_with(utf8) : NULL;
}

locale_t duplocale(locale_t locale) {
    return locale_with(__lanec_utf8_categories(locale));
}

void freelocale(locale_t locale) {
    (void)locale;
}
