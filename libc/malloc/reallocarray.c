#include <stdint.h>
#include <stdlib.h>

void *reallocarray(void *pointer, size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size))
        size = SIZE_MAX;
    return realloc(pointer, size);
}
