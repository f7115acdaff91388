#include "libc/string/blocks.h"
#include "libc/string/borrow.h"
#include <string.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return workers_did_it(to, from, size, 0) ? to : __lanec_copy_upward(to, from, size);
}
