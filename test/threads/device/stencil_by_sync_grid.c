// run: --blocks 12 --threads 70
// seeds: 4
#include "../stencil.h"
#include <lanec/gpu.h>

int main(void) {
    static unsigned rods[2][CELLS];
    for (int step = -1; step < STEPS; step++) {
        for (size_t cell = lanec_thread_index(); cell < CELLS; cell += lanec_thread_count())
            rods[(step + 1) % 2][cell] =
                step < 0 ? first_heat(cell) : next_heat(rods[step % 2], cell);
        lanec_sync_grid();
    }
    if (lanec_thread_index() == lanec_thread_count() - 1)
        check_rod(rods[STEPS % 2]);
}
