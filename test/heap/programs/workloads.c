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

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(size_t);
    } workloads[] = {{"nothing", nothing},
                     {"keep", keep},
                     {"pair", pair},
                     {"mixed", mixed},
                     {"interpret", interpret}};
    assert(argc == 3);
    size_t index = 0;
    while (workloads[index].name[0] != argv[1][0])
        assert(++index < sizeof workloads / sizeof *workloads);
    workloads[index].run((size_t)atol(argv[2]));
}
