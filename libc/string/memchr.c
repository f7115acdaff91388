#include <string.h>

void *memchr(const void *memory, int wanted, size_t size) {
    for (const unsigned char *next = memory; size > 0; next++, size--)
        if (*next == (unsigned char)wanted)
            return (void *)next;
    return NULL;
}
