#include <string.h>

void *memset_explicit(void *memory, int value, size_t size) {
    volatile unsigned char *bytes = memory;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)value;
    return memory;
}

void explicit_bzero(void *memory, size_t size) {
    memset_explicit(memory, 0, size);
}
