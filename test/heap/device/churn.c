// Odd lanes allocate, resize and free at random, and pass their blocks to other threads through a
// table, until they have used the heap 100 times over. No blocks overlap and nothing leaks.
// Arguments: the heap in KiB, and the bits in the largest size.
// run: --heap 2M --blocks 3 --threads 48 -- 2048 17
// flags: -fno-builtin
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>

enum { TABLE_SIZE = 61, MARKS = 3 };

struct block {
    uint32_t size, tag;
};

static uint64_t table[TABLE_SIZE], heap_size;

static uint32_t next_random(uint32_t *state) {
    *state = *state * 747796405U + 2891336453U;
    return (*state ^ *state >> 15) * 277803737U >> 8;
}

static uint32_t *mark_in(struct block *block, uint32_t index) {
    return (uint32_t *)(block + 1) + (block->size - sizeof *block - 4) / 4 * index / (MARKS - 1);
}

static void stamp(struct block *block, uint32_t size, uint32_t tag) {
    *block = (struct block){size, tag};
    for (uint32_t i = 0; i < MARKS; i++)
        *mark_in(block, i) = tag ^ size;
}

static void verify(struct block *block) {
    for (uint32_t i = 0; i < MARKS; i++)
        assert(*mark_in(block, i) == (block->tag ^ block->size));
}

// Stores a block, and takes the one that another thread left there.
static struct block *swap(uint32_t index, struct block *block) {
    lanec_release_fence(LANEC_DEVICE);
    block = (struct block *)lanec_exchange64(&table[index], (uintptr_t)block);
    lanec_acquire_fence(LANEC_DEVICE);
    if (block)
        verify(block);
    return block;
}

static struct block *resized(struct block *block, uint32_t size) {
    uint32_t tag = block->tag;
    struct block *moved = realloc(block, size);
    assert(!moved || moved->tag == tag);
    if (!moved)
        free(block);
    return moved;
}

// Runs when all threads have finished.
__attribute__((destructor)) static void nothing_leaked(void) {
    for (uint32_t i = 0; i < TABLE_SIZE; i++)
        free(swap(i, NULL));
    assert(malloc(heap_size - (heap_size / 64 + 4095) / 4096 * 4096 - 4096));
}

int main(int argc, char **argv) {
    assert(argc == 3);
    uint64_t heap = (uint64_t)atoi(argv[1]) * 1024;
    uint64_t quota = heap * 100 / (lanec_thread_count() / 2);
    uint32_t size_bits = (uint32_t)atoi(argv[2]), state = (uint32_t)lanec_thread_index();
    if (lanec_thread_index() == 0)
        heap_size = heap;
    if (lanec_thread_index() % 2 == 0)
        return 0;
    struct block *block = NULL;
    for (uint64_t used = 0; used < quota;) {
        uint32_t size = 12 + next_random(&state) % (1U << (size_bits - next_random(&state) % 8));
        if (block && next_random(&state) % 8 == 0) {
            block = resized(block, size);
        } else {
            free(block);
            block = malloc(size);
        }
        if (!block)
            continue;
        used += size;
        stamp(block, size, next_random(&state));
        block = swap(next_random(&state) % TABLE_SIZE, block);
    }
    free(block);
}
