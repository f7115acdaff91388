// Each thread compares its result at each level with the host's, which is its argument.
#include "test/differential/compute.h"

#include <assert.h>
#include <lanec/gpu.h>

volatile uint32_t knob_source = 1;
uint32_t knobs[4];

__attribute__((constructor)) static void start(void) {
    set_knobs();
}

int main(int argc, char **argv) {
    assert(argc == 1 + THREADS && lanec_thread_count() == THREADS);
    uint32_t thread = (uint32_t)lanec_thread_index(), expected = 0;
    for (const char *digit = argv[1 + thread]; *digit; digit++)
        expected = 10 * expected + (uint32_t)(*digit - '0');
    assert(compute_O1(thread) == expected);
    assert(compute_O2(thread) == expected);
    assert(compute_O3(thread) == expected);
    assert(compute_Os(thread) == expected);
}
