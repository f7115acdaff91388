// Blocks that run at the same time learn of different compute units.
// targets: gfx942 gfx1100
// run: --blocks 16 --threads 1024
#include <assert.h>
#include <lanec/gpu.h>

static uint32_t units[16];

__attribute__((destructor)) static void check_spread(void) {
    int others = 0;
    for (int i = 0; i < 16; i++)
        others += units[i] != units[0];
    assert(others > 0);
}

int main(void) {
    if (lanec_index_in_block() == 0)
        units[lanec_block_index()] = lanec_unit_index();
}
