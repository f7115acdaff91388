#include <stdlib.h>

// Only the high bits of this generator are any good, so three steps make one number.
static unsigned next_bits(unsigned *state, unsigned count) {
    *state = *state * 1103515245 + 12345;
    return *state >> 16 & ((1U << count) - 1);
}

int rand_r(unsigned *state) {
    unsigned high = next_bits(state, 11), middle = next_bits(state, 10);
    return (int)(high << 20 | middle << 10 | next_bits(state, 10));
}
