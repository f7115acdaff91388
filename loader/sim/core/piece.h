// The unit in which the core handles an access: the bytes that lie within one aligned 8-byte word.
#ifndef LOADER_SIM_CORE_PIECE_H
#define LOADER_SIM_CORE_PIECE_H

#include "loader/sim/core/access.h"

struct sim_piece {
    uint64_t address;
    uint8_t *bytes;
    uint8_t size;
    bool in_shared, on_host;
};

// Moments on the clocks of visibility.h and of bus.h. A value that was read was there by then.
struct sim_moment {
    uint64_t device, host;
};

static inline void sim_keep_latest(uint64_t *time, uint64_t other) {
    *time = other > *time ? other : *time;
}

static inline unsigned sim_piece_shift(const struct sim_piece *piece) {
    return piece->address % 8 * 8;
}

// The piece's bits within its word.
static inline uint64_t sim_piece_mask(const struct sim_piece *piece) {
    return UINT64_MAX >> (64 - piece->size * 8) << sim_piece_shift(piece);
}

static inline uint64_t sim_piece_extract(const struct sim_piece *piece, uint64_t word) {
    return (word & sim_piece_mask(piece)) >> sim_piece_shift(piece);
}

static inline uint64_t sim_piece_insert(const struct sim_piece *piece, uint64_t word,
                                        uint64_t value) {
    uint64_t mask = sim_piece_mask(piece);
    return (word & ~mask) | (value << sim_piece_shift(piece) & mask);
}

// These reach real memory, each in one access where the size allows: the host may be looking.
uint64_t sim_piece_read_word(const struct sim_piece *piece);
void sim_piece_write(const struct sim_piece *piece, uint64_t value);

static inline uint64_t sim_piece_read(const struct sim_piece *piece) {
    return sim_piece_extract(piece, sim_piece_read_word(piece));
}

#endif
