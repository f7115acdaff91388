#include "libc/string/length.h"
#include <stdlib.h>
#include <string.h>

char *strndup(const char *text, size_t limit) {
    size_t length = length_up_to(text, limit);
    char *copy = malloc(length + 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}
