#include "libc/string/length.h"
#include <string.h>

char *stpncpy(char *restrict to, const char *restrict from, size_t size) {
    return strncpy(to, from, size) + length_up_to(from, size);
}
