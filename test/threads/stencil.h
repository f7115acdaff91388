// One step of heat along a rod, and the check of many against a serial run.
#ifndef TEST_THREADS_STENCIL_H
#define TEST_THREADS_STENCIL_H

#include <assert.h>
#include <stddef.h>

enum { CELLS = 1100, STEPS = 6 };

static inline unsigned first_heat(size_t cell) {
    return (unsigned)(cell * cell % 1009);
}

// It also reads the far side, which another block has written.
static inline unsigned next_heat(const unsigned *rod, size_t cell) {
    return rod[(cell + 1) % CELLS] + 3 * rod[cell] + 5 * rod[(cell + CELLS / 2) % CELLS];
}

static inline void check_rod(const unsigned *rod) {
    static unsigned rods[2][CELLS];
    for (size_t cell = 0; cell < CELLS; cell++)
        rods[0][cell] = first_heat(cell);
    for (int step = 0; step < STEPS; step++)
        for (size_t cell = 0; cell < CELLS; cell++)
            rods[(step + 1) % 2][cell] = next_heat(rods[step % 2], cell);
    for (size_t cell = 0; cell < CELLS; cell++)
        assert(rod[cell] == rods[STEPS % 2][cell]);
}

#endif
