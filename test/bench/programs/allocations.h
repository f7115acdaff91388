// The same calls for lanec's malloc and for CUDA's. The includer declares malloc and free.
#ifndef TEST_BENCH_PROGRAMS_ALLOCATIONS_H
#define TEST_BENCH_PROGRAMS_ALLOCATIONS_H

static inline void *touched_block(void) {
    char *block = malloc(16);
    *(volatile char *)block = 1;
    return block;
}

static inline void keep_blocks(unsigned count) {
    while (count--)
        touched_block();
}

static inline void cycle_blocks(unsigned count) {
    while (count--)
        free(touched_block());
}

#endif
