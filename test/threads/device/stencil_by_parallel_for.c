// seeds: 4
#include "../stencil.h"
#include <lanec/gpu.h>

struct step {
    unsigned *now, *next;
};

static void advance(size_t cell, void *data) {
    struct step *step = data;
    step->next[cell] = next_heat(step->now, cell);
}

int main(void) {
    unsigned rods[2][CELLS];
    for (size_t cell = 0; cell < CELLS; cell++)
        rods[0][cell] = first_heat(cell);
    for (int step = 0; step < STEPS; step++)
        lanec_parallel_for(CELLS, advance, &(struct step){rods[step % 2], rods[(step + 1) % 2]});
    check_rod(rods[STEPS % 2]);
}
