#include <string.h>

void *memccpy(void *restrict to, const void *restrict from, int last, size_t size) {
    unsigned char *out = to;
    for (const unsigned char *in = from; size > 0; size--)
        if ((*out++ = *in++) == (unsigned char)last)
            return out;
    return NULL;
}
