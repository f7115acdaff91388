#include "libc/string/words.h"
#include <string.h>

void *memset_explicit(void *memory, int value, size_t size) {
    volatile unsigned char *next = memory, *end = next + size;
    for (; next != end && (uintptr_t)next % WORD; next++)
        *next = (unsigned char)value;
    for (; end - next >= WORD; next += WORD)
        *(volatile word *)next = in_every_byte(value);
    for (; next != end; next++)
        *next = (unsigned char)value;
    return memory;
}

void explicit_bzero(void *memory, size_t size) {
    memset_explicit(memory, 0, size);
}
