// The kernel that the dispatch tests launch, as both sides see it.
#ifndef TEST_AMDGPU_SURVEY_H
#define TEST_AMDGPU_SURVEY_H

#include <stdint.h>

struct survey_arguments {
    uint8_t depth;
    uint32_t *results;
    uint16_t width, height;
};

// What the thread at (x, y, z) of the grid writes at its place in the results.
static inline uint32_t survey_result(uint32_t x, uint32_t y, uint32_t z, uint32_t depth,
                                     uint32_t blocks_across) {
    return x | y << 6 | z << 12 | depth << 16 | blocks_across << 24;
}

#endif
