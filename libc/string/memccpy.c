#include "libc/string/copy_text.h"
#include <string.h>

void *memccpy(void *restrict to, const void *restrict from, int last, size_t size) {
    size_t length = copy_until(to, from, (char)last, size);
    return length < size ? (char *)to + length + 1 : NULL;
}
