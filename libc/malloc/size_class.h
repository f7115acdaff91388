// Small blocks come in steps of 16 bytes up to 256, then eight sizes to each doubling. So rounding
// up wastes at most a ninth, as it does for large blocks, which take whole pages.
#ifndef LIBC_MALLOC_SIZE_CLASS_H
#define LIBC_MALLOC_SIZE_CLASS_H

#include <stdint.h>

enum { LARGEST_SMALL_BLOCK = 32768, SIZE_CLASS_COUNT = 72, CLASSES_PER_DOUBLING = 8 };

static inline uint32_t size_class_of(uint32_t size) {
    uint32_t last = (size - (size != 0)) / 16;
    uint32_t doublings = (uint32_t)(28 - __builtin_clz(last | CLASSES_PER_DOUBLING));
    return doublings * CLASSES_PER_DOUBLING + (last >> doublings);
}

static inline uint32_t slot_size(uint32_t size_class) {
    uint32_t doublings = size_class / CLASSES_PER_DOUBLING - (size_class >= CLASSES_PER_DOUBLING);
    return (size_class - doublings * CLASSES_PER_DOUBLING + 1) * 16 << doublings;
}

#endif
