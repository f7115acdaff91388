#include "libc/string/blocks.h"
#include <string.h>

int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = left, *b = right;
    size_t i = 0;
    if (is_aligned(a, WORD) && is_aligned(b, WORD))
        while (size - i >= WORD && *(const word *)(a + i) == *(const word *)(b + i))
            i += WORD;
    for (; i < size; i++)
        if (a[i] != b[i])
            return a[i] - b[i];
    return 0;
}
