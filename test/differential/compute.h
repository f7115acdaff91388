// A generated program is one function, compiled under another name at each level.
#ifndef TEST_DIFFERENTIAL_COMPUTE_H
#define TEST_DIFFERENTIAL_COMPUTE_H

#include <stdint.h>

// More than one wave of 64, and not a whole number of warps.
enum { THREADS = 70 };

// Input that is the same for all threads.
extern volatile uint32_t knob_source;
extern uint32_t knobs[4];

static inline void set_knobs(void) {
    for (uint32_t i = 0; i < 4; i++)
        knobs[i] = knob_source + i;
}

uint32_t compute_O0(uint32_t thread), compute_O1(uint32_t thread), compute_O2(uint32_t thread),
    compute_O3(uint32_t thread), compute_Os(uint32_t thread);

#endif
