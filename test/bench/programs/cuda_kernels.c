// Compiled without lanec's libc, so the driver supplies vprintf, malloc and free.
#include <lanec/gpu.h>
#include <stddef.h>

int vprintf(const char *format, const void *arguments);
void *malloc(size_t size);
void free(void *block);

#include "test/bench/programs/allocations.h"

LANEC_KERNEL void print_lines(unsigned count) {
    for (unsigned step = 0; step < count; step++)
        vprintf("thread %u step %u\n", (unsigned[]){(unsigned)lanec_thread_index(), step});
}

LANEC_KERNEL void malloc_cold(unsigned count) {
    keep_blocks(count);
}

LANEC_KERNEL void malloc_warm(unsigned count) {
    cycle_blocks(count);
}
