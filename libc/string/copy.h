// The one copy behind memcpy and memmove, which runs in either direction. Each step loads all that
// it moves before it stores any, so the ranges may overlap. It reads nothing outside the source.
#ifndef LIBC_STRING_COPY_H
#define LIBC_STRING_COPY_H

#include "libc/string/blocks.h"

// What is left to copy. Going down, the pointers are at its end.
struct copy {
    unsigned char *to;
    const unsigned char *from;
    size_t left;
    bool goes_down;
};

static inline void advance(struct copy *copy, size_t size) {
    ptrdiff_t step = copy->goes_down ? -(ptrdiff_t)size : (ptrdiff_t)size;
    copy->to += step;
    copy->from += step;
    copy->left -= size;
}

// Where the unit that comes after `index` others lies, from a pointer of the copy.
static inline ptrdiff_t offset_of(const struct copy *copy, int index, int size) {
    return (copy->goes_down ? -1 - index : index) * size;
}

#define MOVE_UNITS(copy, Unit, count)                                                              \
    do {                                                                                           \
        Unit held[count];                                                                          \
        _Pragma("unroll") for (int i = 0; i < (count); i++) held[i] =                              \
            *(const Unit *)((copy)->from + offset_of(copy, i, sizeof(Unit)));                      \
        _Pragma("unroll") for (int i = 0; i < (count); i++) *                                      \
            (Unit *)((copy)->to + offset_of(copy, i, sizeof(Unit))) = held[i];                     \
        advance(copy, sizeof held);                                                                \
    } while (0)

// Moves fewer than eight bytes.
__attribute__((always_inline)) static inline void move_few(struct copy *copy, size_t size) {
    if (size & 4)
        MOVE_UNITS(copy, unsigned char, 4);
    if (size & 2)
        MOVE_UNITS(copy, unsigned char, 2);
    if (size & 1)
        MOVE_UNITS(copy, unsigned char, 1);
}

// How far a pointer of the copy is from the next word boundary in its direction.
static inline unsigned gap_to_word(const struct copy *copy, const void *pointer) {
    return (copy->goes_down ? (uintptr_t)pointer : -(uintptr_t)pointer) % WORD;
}

// Stores `count` words, each of which joins the `gap` bytes in `pending` to part of a loaded one.
__attribute__((always_inline)) static inline void move_shifted(struct copy *copy, int count,
                                                               unsigned gap, uint64_t *pending) {
    const unsigned char *from = copy->goes_down ? copy->from - gap : copy->from + gap;
    unsigned kept = 8 * gap, taken = 64 - kept;
    uint64_t loaded[SHIFTED_WORDS];
#pragma unroll
    for (int i = 0; i < count; i++)
        loaded[i] = *(const word *)(from + offset_of(copy, i, WORD));
#pragma unroll
    for (int i = 0; i < count; i++) {
        *(word *)(copy->to + offset_of(copy, i, WORD)) =
            *pending | (copy->goes_down ? loaded[i] >> kept : loaded[i] << kept);
        *pending = copy->goes_down ? loaded[i] << taken : loaded[i] >> taken;
    }
    advance(copy, (size_t)count * WORD);
}

// `to` is aligned and `from` is not. The last pending bytes are left to be read again, which is
// safe, as the stores have stopped short of them.
__attribute__((always_inline)) static inline void copy_shifted(struct copy *copy) {
    unsigned gap = gap_to_word(copy, copy->from);
    uint64_t pending = 0;
#pragma nounroll
    for (int i = (int)gap - 1; i >= 0; i--) {
        uint64_t byte = copy->from[offset_of(copy, i, 1)];
        pending = copy->goes_down ? pending >> 8 | byte << 56 : pending << 8 | byte;
    }
    while (copy->left >= SHIFTED_WORDS * WORD + gap)
        move_shifted(copy, SHIFTED_WORDS, gap, &pending);
#pragma nounroll
    while (copy->left >= WORD + gap)
        move_shifted(copy, 1, gap, &pending);
}

__attribute__((always_inline)) static inline void copy_aligned(struct copy *copy) {
    if (copy->left >= BLOCK) {
        if (!is_aligned(copy->to, WIDEST_ACCESS))
            MOVE_UNITS(copy, word, 1);
        if (is_aligned(copy->from, WIDEST_ACCESS))
            while (copy->left >= BLOCK)
                MOVE_UNITS(copy, wide_half, 2);
        while (copy->left >= BLOCK)
            MOVE_UNITS(copy, word_half, 2);
    }
#pragma nounroll
    while (copy->left >= WORD)
        MOVE_UNITS(copy, word, 1);
}

__attribute__((always_inline)) static inline void copy_all(struct copy copy) {
    if (copy.left >= WORTH_ALIGNING) {
        move_few(&copy, gap_to_word(&copy, copy.to));
        if (is_aligned(copy.from, WORD))
            copy_aligned(&copy);
        else
            copy_shifted(&copy);
    }
#pragma nounroll
    while (copy.left >= 4)
        MOVE_UNITS(&copy, unsigned char, 4);
    move_few(&copy, copy.left % 4);
}

#endif
