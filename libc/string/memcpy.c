#include "libc/string/blocks.h"
#include <string.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __lanec_copy_upward(to, from, size);
}
