// Seeded choices, garbage and hashes.
#ifndef LOADER_SIM_CORE_RANDOM_H
#define LOADER_SIM_CORE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t sim_mix(uint64_t hash, uint64_t value) {
    unsigned __int128 product = (unsigned __int128)(hash ^ value ^ UINT64_C(0x6c616e6563736d31)) *
                                UINT64_C(0x9e3779b97f4a7c15);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) + hash;
}

static inline uint64_t sim_random(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return sim_mix(sim_mix(0, *state), 0);
}

static inline bool sim_one_in(uint64_t *state, uint32_t chances) {
    return (sim_random(state) >> 32) * chances >> 32 == 0;
}

uint64_t sim_hash(uint64_t hash, const void *bytes, size_t size);

// Fills fresh memory with bytes that are never zero and follow from the seed and the salt.
void sim_fill_garbage(void *bytes, size_t size, uint64_t salt);

#endif
