#include <errno.h>
#include <locale.h>
#include <string.h>

// There is one locale: C, with UTF-8 as its encoding. These are its names.
static const char names[][sizeof "C.UTF-8"] = {"", "C", "POSIX", "C.UTF-8", "C.utf8"};

char *setlocale(int category, const char *name) {
    if (category < LC_CTYPE || category > LC_ALL) {
        errno = EINVAL;
        return NULL;
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!name || strcmp(name, names[i]) == 0)
            return "C";
    errno = ENOENT;
    return NULL;
}
