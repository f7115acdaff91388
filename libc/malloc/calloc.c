#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *calloc(size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size))
        size = SIZE_MAX;
    void *block = malloc(size);
    return block ? memset(block, 0, size) : NULL;
}
