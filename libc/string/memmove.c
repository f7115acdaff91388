#include "libc/string/blocks.h"
#include <string.h>

__attribute__((noinline)) static void copy_downward(unsigned char *to, const unsigned char *from,
                                                    size_t size) {
    uintptr_t distance = (uintptr_t)to - (uintptr_t)from;
    if (size >= WORTH_ALIGNING && distance % WORD == 0) {
        for (; !is_aligned(to + size, WIDEST_ACCESS); size--)
            to[size - 1] = from[size - 1];
        if (distance % WIDEST_ACCESS == 0)
            for (; size >= BLOCK; size -= BLOCK)
                MOVE_BLOCK(wide_half, to + size - BLOCK, from + size - BLOCK);
        for (; size >= BLOCK; size -= BLOCK)
            MOVE_BLOCK(word_half, to + size - BLOCK, from + size - BLOCK);
        for (; size >= WORD; size -= WORD)
            *(word *)(to + size - WORD) = *(const word *)(from + size - WORD);
    }
    while (size-- > 0)
        to[size] = from[size];
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to - (uintptr_t)from >= size)
        return __lanec_copy_upward(to, from, size);
    copy_downward(to, from, size);
    return to;
}
