#include "libc/string/copy_text.h"
#include <string.h>

char *strcpy(char *restrict to, const char *restrict from) {
    copy_until(to, from, '\0', SIZE_MAX);
    return to;
}
