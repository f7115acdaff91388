// The shape of a launch.
#ifndef LOADER_GRID_H
#define LOADER_GRID_H

#include <stdbool.h>
#include <stdint.h>

enum { AXIS_COUNT = 3 };

struct grid {
    uint32_t blocks[AXIS_COUNT];
    uint32_t threads[AXIS_COUNT]; // in each block
    bool is_resident;             // all its blocks must run at once
};

#define ONE_THREAD ((struct grid){{1, 1, 1}, {1, 1, 1}, false})

static inline uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t saturating_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static inline uint64_t volume(const uint32_t sides[AXIS_COUNT]) {
    return saturating_product((uint64_t)sides[0] * sides[1], sides[2]);
}

// How many of the grid's warps can run at once on a device that holds `capacity`.
static inline uint32_t resident_warps(const struct grid *grid, uint32_t lanes, uint32_t capacity) {
    uint64_t in_block = (volume(grid->threads) - 1) / lanes + 1;
    uint64_t warps = saturating_product(volume(grid->blocks), in_block);
    return warps < capacity ? (uint32_t)warps : capacity;
}

#endif
