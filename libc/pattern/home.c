#include "libc/pattern/home.h"
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((noinline)) char *__lanec_home_folder(const char *user, size_t length) {
    const char *own = length ? NULL : getenv("HOME");
    if (own && *own)
        return strdup(own);
    char *name = strndup(user, length);
    const struct passwd *found = !name ? NULL : length ? getpwnam(name) : getpwuid(getuid());
    free(name);
    return found ? strdup(found->pw_dir) : NULL;
}
