#include "libc/string/copy_text.h"
#include <string.h>

char *stpcpy(char *restrict to, const char *restrict from) {
    return to + copy_until(to, from, '\0', SIZE_MAX);
}
