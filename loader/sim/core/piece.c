#include "loader/sim/core/piece.h"

// A device is outside the host's memory model, so its accesses are no business of a sanitizer's.
#define AS_A_DEVICE __attribute__((disable_sanitizer_instrumentation, no_sanitize("address")))

AS_A_DEVICE uint64_t sim_piece_read_word(const struct sim_piece *piece) {
    return __atomic_load_n((uint64_t *)(piece->bytes - piece->address % 8), __ATOMIC_ACQUIRE);
}

AS_A_DEVICE void sim_piece_write(const struct sim_piece *piece, uint64_t value) {
    if (piece->size == 8) {
        __atomic_store_n((uint64_t *)piece->bytes, value, __ATOMIC_RELEASE);
    } else if (piece->size == 4 && piece->address % 4 == 0) {
        __atomic_store_n((uint32_t *)piece->bytes, (uint32_t)value, __ATOMIC_RELEASE);
    } else if (piece->size == 2 && piece->address % 2 == 0) {
        __atomic_store_n((uint16_t *)piece->bytes, (uint16_t)value, __ATOMIC_RELEASE);
    } else {
        for (unsigned i = 0; i < piece->size; i++)
            __atomic_store_n(piece->bytes + i, (uint8_t)(value >> i * 8), __ATOMIC_RELEASE);
    }
}
