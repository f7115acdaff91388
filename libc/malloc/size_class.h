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

static inline uint32_t seat_size(uint32_t size_class) {
    uint32_t doublings = size_class / CLASSES_PER_DOUBLING - (size_class >= CLASSES_PER_DOUBLING);
    return (size_class - doublings * CLASSES_PER_DOUBLING + 1) * 16 << doublings;
}

// Spare spans, from over 32 KiB to 16 MiB, have classes too: the same steps, with a page for 16.
enum { SHORTEST_SPARE = 9, LONGEST_SPARE = 4096, SPARE_CLASS_COUNT = 72 };

static inline uint32_t spare_class_of(uint32_t pages) {
    return size_class_of(16 * pages) - (SHORTEST_SPARE - 1);
}

static inline uint32_t longest_of_spare_class(uint32_t spare_class) {
    return seat_size(spare_class + (SHORTEST_SPARE - 1)) / 16;
}

#endif
