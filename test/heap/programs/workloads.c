// The work whose round trips, atomics and instructions counts_test.sh reads.
// Arguments: a workload, which its first letter picks, and a size or a count.
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>

static void nothing(size_t unused) {
    (void)unused;
}

static void keep(size_t size) {
    char *block = malloc(size);
    assert(block);
    block[0] = block[size - 1] = 1;
}

static void pair(size_t size) {
    void *block = malloc(size);
    assert(block);
    free(block);
}

static void mixed(size_t classes) {
    pair(16 * (1 + lanec_thread_index() % classes));
}

// As an interpreter does: blocks of many sizes, most of which die young.
static void interpret(size_t steps) {
    static void *young[64], *old[512];
    for (uint32_t step = 0, state = 1; step < steps; step++) {
        state = state * 1664525 + 1013904223;
        void **place = step % 16 ? &young[state >> 26] : &old[state >> 23];
        free(*place);
        *place = malloc(8U << (state >> 8) % 7);
        assert(*place);
    }
}

// Eight live blocks at a time, of any size from 32 KiB to 16 MiB. The sizes repeat after a lap.
static void large(size_t laps) {
    enum { LAP = 256, LIVE = 8, LEAST = 32 << 10, DOUBLINGS = 9 };
    static void *live[LIVE];
    for (uint32_t step = 0, state = 0; step < laps * LAP; step++) {
        state = (step % LAP ? state : 1) * 1664525 + 1013904223;
        size_t size = (LEAST + 1 + (state >> 8) % LEAST) << (state >> 24) % DOUBLINGS;
        free(live[step % LIVE]);
        live[step % LIVE] = step % 5 ? malloc(size) : aligned_alloc(256, size);
        assert(live[step % LIVE]);
    }
}

// Every thread holds a large block at once, in three sizes to a warp.
static void crowd(size_t rounds) {
    while (rounds--) {
        void *block = malloc((40 << 10) << lanec_thread_index() % 3);
        assert(block);
        lanec_sync_block();
        free(block);
        lanec_sync_block();
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(size_t);
    } workloads[] = {{"nothing", nothing},    {"keep", keep},   {"pair", pair},
                     {"mixed", mixed},        {"large", large}, {"crowd", crowd},
                     {"interpret", interpret}};
    assert(argc == 3);
    size_t index = 0;
    while (workloads[index].name[0] != argv[1][0])
        assert(++index < sizeof workloads / sizeof *workloads);
    workloads[index].run((size_t)atol(argv[2]));
}
