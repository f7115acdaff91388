#include "loader/sim/core/random.h"

#include "loader/sim/core/config.h"

#include <string.h>

uint64_t sim_hash(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = sim_mix(hash, word);
    }
    for (; size; size--)
        hash = sim_mix(hash, *next++);
    return hash;
}

void sim_fill_garbage(void *bytes, size_t size, uint64_t salt) {
    const uint64_t odd_bytes = UINT64_C(0x0101010101010101);
    const uint64_t step = UINT64_C(0x9e3779b97f4a7c16);
    uint8_t *next = bytes;
    uint64_t state = sim_mix(sim_config.seed, salt);
    for (; size >= sizeof state; size -= sizeof state, next += sizeof state, state += step) {
        uint64_t word = state | odd_bytes;
        memcpy(next, &word, sizeof word);
    }
    for (; size; size--, state >>= 8)
        *next++ = (uint8_t)(state | 1);
}
