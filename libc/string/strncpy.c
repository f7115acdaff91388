#include "libc/string/copy_text.h"
#include <string.h>

char *strncpy(char *restrict to, const char *restrict from, size_t size) {
    size_t length = copy_until(to, from, '\0', size);
    memset(to + length, 0, size - length);
    return to;
}
