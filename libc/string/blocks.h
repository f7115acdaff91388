// Units for moving memory. NVIDIA faults on an access that is not aligned to its width, so each
// type states the alignment that the compiler may count on.
#ifndef LIBC_STRING_BLOCKS_H
#define LIBC_STRING_BLOCKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WORD = 8,
    WIDEST_ACCESS = 16,
    HALF_BLOCK = 64,        // NVPTX moves any larger vector byte by byte
    BLOCK = 2 * HALF_BLOCK, // enough to hide the cost of a loop
    SHIFTED_WORDS = 4,      // loaded at once, where source and target are aligned differently
    WORTH_ALIGNING = 24,    // below this size, bytes are quicker
};

typedef uint64_t word __attribute__((may_alias));
typedef uint64_t word_half __attribute__((may_alias, vector_size(HALF_BLOCK), aligned(WORD)));
typedef uint64_t wide_half
    __attribute__((may_alias, vector_size(HALF_BLOCK), aligned(WIDEST_ACCESS)));

static inline bool is_aligned(const void *address, size_t alignment) {
    return (uintptr_t)address % alignment == 0;
}

// Also right when the ranges overlap with `to` below `from`. Returns `to`.
void *__lanec_copy_upward(void *to, const void *from, size_t size);

#endif
