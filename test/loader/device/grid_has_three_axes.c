// Every position of the grid runs main once, and sees the sides that were asked for.
// run: --threads-x 5 --threads-y 3 --threads-z 2 --blocks-x 2 --blocks-y 3 --blocks-z 4 -- 532234
// run: --threads=7 --blocks-z=2 -- 711112
// run: --threads-y 9 --blocks 3 -- 191311
#include <assert.h>
#include <lanec/gpu.h>

static uint32_t visits[1024];
static uint32_t expected_count;

__attribute__((destructor)) static void check_visits(void) {
    assert(expected_count > 0);
    for (uint32_t i = 0; i < sizeof visits / sizeof *visits; i++)
        assert(visits[i] == (i < expected_count));
}

int main(int argc, char **argv) {
    assert(argc == 2);
    uint32_t count = 1, position = 0;
    for (enum lanec_axis axis = LANEC_X; axis <= LANEC_Z; axis++) {
        uint32_t threads = (uint32_t)(argv[1][axis] - '0');
        uint32_t blocks = (uint32_t)(argv[1][axis + 3] - '0');
        assert(lanec_block_dim(axis) == threads && lanec_grid_dim(axis) == blocks);
        position += count * (lanec_block_id(axis) * threads + lanec_thread_id(axis));
        count *= threads * blocks;
    }
    lanec_fetch_add32(&visits[position], 1);
    if (position == 0)
        expected_count = count;
    return 0;
}
