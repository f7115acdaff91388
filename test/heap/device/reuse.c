// Warps share nothing but a small heap, so its own fences are all that orders one owner's use of a
// block before the next one's. Some blocks stay live, so slabs are reused both whole and in part.
// run: --heap 128K --blocks 6 --threads 3
// run: --heap 256K --blocks 2 --threads 70
// seeds: 5
// flags: -fno-builtin
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>

// A block holds this, plus its thread, only while it has an owner.
#define OWNED 0x0ccf1edb10c00000

static uint64_t *take(size_t size) {
    uint64_t *block = malloc(size);
    assert(block && *block - OWNED >= lanec_thread_count());
    *block = OWNED + lanec_thread_index();
    return block;
}

static void give_up(uint64_t *block) {
    assert(*block == OWNED + lanec_thread_index());
    *block = 0;
    free(block);
}

int main(void) {
    bool is_crowded = lanec_block_size() > 3;
    uint32_t thread = (uint32_t)lanec_thread_index(), rounds = is_crowded ? 4 : 12;
    size_t size = (is_crowded ? 256 : 2048) >> thread % 2;
    uint64_t *kept = NULL;
    for (uint32_t round = 0; round < rounds; round++) {
        uint64_t *block = take(size);
        lanec_pause(100);
        if (round == thread % rounds)
            kept = block;
        else
            give_up(block);
    }
    give_up(kept);
}
