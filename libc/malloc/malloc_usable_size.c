#include "libc/malloc/block.h"

#include <malloc.h>

size_t malloc_usable_size(void *pointer) {
    return pointer ? find_live_block(pointer).size : 0;
}
