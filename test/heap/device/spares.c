// Freed large blocks are handed out again, to one owner at a time and as aligned as asked, and
// their memory comes back when a larger request needs it. The argument is the heap in MiB.
// run: --heap 64M --blocks 3 --threads 5 -- 64
// run: --heap 256M --blocks 2 --threads 70 -- 256
// seeds: 6
// flags: -fno-builtin
#include <assert.h>
#include <lanec/gpu.h>
#include <malloc.h>
#include <stdlib.h>

enum { KIB = 1024, MIB = 1024 * KIB, ROUNDS = 6 };

// A block holds this, plus its thread, only while it has an owner.
#define OWNED 0x0ccf1edb10c00000

static size_t heap_size;

static void own(size_t size, size_t alignment) {
    uint64_t *block = aligned_alloc(alignment, size), mark = OWNED + lanec_thread_index();
    assert(block && (uintptr_t)block % alignment == 0 && malloc_usable_size(block) >= size);
    uint64_t *last = &block[size / sizeof *block - 1];
    assert(*block - OWNED >= lanec_thread_count() && *last - OWNED >= lanec_thread_count());
    *block = *last = mark;
    lanec_pause(100);
    assert(*block == mark && *last == mark);
    *block = *last = 0;
    free(block);
}

int main(int argc, char **argv) {
    uint32_t thread = (uint32_t)lanec_thread_index();
    if (thread == 0)
        heap_size = (size_t)atoi(argv[argc - 1]) * MIB;
    for (uint32_t round = 0; round < ROUNDS; round++)
        own(65 * KIB + (thread + round) % 3 * 5 * KIB, (thread + round) % 4 ? 16 : 32 * KIB);
}

__attribute__((destructor)) static void take_the_whole_pool(void) {
    own(heap_size / 3, 16);
    own(heap_size / 100 * 98 / 8 * 8, 16);
}
