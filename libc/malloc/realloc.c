#include "libc/malloc/block.h"
#include "libc/malloc/large.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool resize_span(struct block block, size_t size) {
    return block.is_large && __lanec_resize_large(block.span, size);
}

// A block that shrinks a lot moves to a smaller size class, if there is room in one.
static bool resize_in_place(struct block block, size_t size) {
    if (size <= block.size && size <= LARGEST_SMALL_BLOCK &&
        2 * seat_size(size_class_of((uint32_t)size)) <= block.size)
        return false;
    return block.is_large ? resize_span(block, size) : size <= block.size;
}

__attribute__((noinline)) void *realloc(void *pointer, size_t size) {
    if (!pointer)
        return malloc(size);
    if (!size) {
        free(pointer);
        return NULL;
    }
    struct block block = find_live_block(pointer);
    if (resize_in_place(block, size))
        return pointer;
    int error = errno;
    void *moved = malloc(size);
    if (moved) {
        memcpy(moved, pointer, size < block.size ? size : block.size);
        free(pointer);
        return moved;
    }
    // Before it failed, malloc gave back all idle spans, and one may have stood in our way.
    if (!resize_span(block, size) && size > block.size)
        return NULL;
    errno = error;
    return pointer;
}
