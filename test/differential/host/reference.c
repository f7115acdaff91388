// Prints each thread's result, as the host computes it.
#include "test/differential/compute.h"

#include <stdio.h>

volatile uint32_t knob_source = 1;
uint32_t knobs[4];

int main(void) {
    set_knobs();
    for (uint32_t thread = 0; thread < THREADS; thread++)
        printf("%u\n", compute_O0(thread));
}
