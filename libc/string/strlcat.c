#include "libc/string/length.h"
#include <string.h>

size_t strlcat(char *restrict to, const char *restrict from, size_t size) {
    size_t used = length_up_to(to, size);
    if (used < size)
        strncat(to + used, from, size - used - 1);
    return used + strlen(from);
}
