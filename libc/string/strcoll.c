// Text collates in byte order.
#include <string.h>

int strcoll(const char *left, const char *right) {
    return strcmp(left, right);
}

size_t strxfrm(char *restrict to, const char *restrict from, size_t size) {
    size_t length = strlen(from);
    if (length < size)
        strcpy(to, from);
    return length;
}
