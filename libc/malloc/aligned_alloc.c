#include "libc/malloc/large.h"
#include "libc/malloc/pool.h"
#include "libc/malloc/size_class.h"

#include <errno.h>
#include <stdlib.h>

void *aligned_alloc(size_t alignment, size_t size) {
    if (!alignment || alignment & (alignment - 1)) {
        errno = EINVAL;
        return NULL;
    }
    size += !size;
    if (alignment > HEAP_PAGE_SIZE || size > LARGEST_SMALL_BLOCK)
        return allocate_large(size, alignment);
    // Slabs start on a page, and a multiple of a power of two has a size class that is one too.
    return malloc(__builtin_align_up(size, alignment));
}
