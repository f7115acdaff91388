#include "libc/string/copy_text.h"
#include <string.h>

char *strncat(char *restrict to, const char *restrict from, size_t limit) {
    char *end = to + strlen(to);
    end[copy_until(end, from, '\0', limit)] = '\0';
    return to;
}
