#include <string.h>

char *strncpy(char *restrict to, const char *restrict from, size_t size) {
    size_t length = 0;
    while (length < size && (to[length] = from[length]))
        length++;
    memset(to + length, 0, size - length);
    return to;
}
