// A double or wild free aborts with a message.
// run: -- small
// run: -- large
// run: -- returned
// run: -- realloc
// run: -- inside
// run: -- inside-large
// run: -- unissued
// run: -- untouched
// run: -- global
// run: -- stack
// run: --heap 0 -- global
// run: --threads 2 -- shared
// run: --blocks 2 -- shared
// run: --threads 2 -- shared-large
// status: 134
// stderr: double free
// flags: -fno-builtin
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL = 48, LARGE = 100000 };

static char *small, *large;

__attribute__((constructor)) static void allocate(void) {
    large = malloc(LARGE);
    small = malloc(SMALL);
}

static void *freed(void *block) {
    void *volatile stale = block;
    free(block);
    return stale;
}

// The failed malloc makes the heap give the block's slab back to the host.
static void *returned(void *block) {
    block = freed(block);
    return malloc((size_t)1 << 50) ? NULL : block;
}

int main(int argc, char **argv) {
    const char *mode = argv[argc - 1];
    uintptr_t base = (uintptr_t)small;
    const struct {
        const char *mode;
        void *pointer;
    } cases[] = {
        {"inside", (void *)(base + 16)},
        {"inside-large", (void *)((uintptr_t)large + 4096)},
        {"unissued", (void *)(base - SMALL)},
        {"untouched", (void *)(base + 10 * LARGE)},
        {"global", &small},
        {"stack", &base},
        {"shared", small},
        {"shared-large", large},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (strcmp(mode, cases[i].mode) == 0)
            free(cases[i].pointer);
    if (strcmp(mode, "small") == 0)
        free(freed(small));
    if (strcmp(mode, "large") == 0)
        free(freed(large));
    if (strcmp(mode, "returned") == 0)
        free(returned(small));
    if (strcmp(mode, "realloc") == 0)
        small = realloc(freed(small), SMALL);
}
