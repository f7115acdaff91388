// What C and POSIX promise of the allocation functions, and when realloc stays in place.
// run: --heap 16M
// flags: -fno-builtin
#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { KIB = 1024, MIB = 1024 * KIB };

static volatile size_t huge = SIZE_MAX;

static bool failed_with(const void *block, int error) {
    bool failed = !block && errno == error;
    errno = 0;
    return failed;
}

static void large_blocks_resize_in_place(void) {
    char *block = malloc(40 * KIB);
    block[0] = 'a';
    block[40 * KIB - 1] = 'z';
    uintptr_t address = (uintptr_t)block;
    block = realloc(block, 15 * MIB);
    assert((uintptr_t)block == address && malloc_usable_size(block) == 15 * MIB);
    assert(failed_with(realloc(block, 17 * MIB), ENOMEM));
    block = realloc(block, 64 * KIB);
    assert((uintptr_t)block == address);

    char *neighbour = malloc(14 * MIB);
    assert((uintptr_t)neighbour == address + 64 * KIB);
    block = realloc(block, 100 * KIB);
    assert(block > neighbour && block[0] == 'a' && block[40 * KIB - 1] == 'z');
    free(neighbour);
    free(block);
}

static void an_empty_slab_does_not_stop_growth(void) {
    char *block = malloc(9 * MIB);
    uintptr_t address = (uintptr_t)block;
    free(malloc(100));
    block = realloc(block, 15 * MIB);
    assert((uintptr_t)block == address && errno == 0);
    free(block);
}

static void realloc_keeps_the_contents(void) {
    char *text = realloc(NULL, 17);
    strcpy(text, "sixteen letters.");
    uintptr_t address = (uintptr_t)text;
    text = realloc(text, 32);
    assert((uintptr_t)text == address);
    for (size_t size = 33; size < 200 * KIB; size *= 3) {
        text = realloc(text, size);
        assert(strcmp(text, "sixteen letters.") == 0 && malloc_usable_size(text) >= size);
    }
    text = reallocarray(text, 2, 4);
    assert(memcmp(text, "sixteen ", 8) == 0 && malloc_usable_size(text) == 16);
    assert(realloc(text, 0) == NULL && errno == 0);
}

static void blocks_fit_closely(void) {
    for (size_t size = 0; size < MIB; size += size / 9 + 1) {
        char *first = malloc(size), *second = malloc(size);
        size_t usable = malloc_usable_size(first);
        assert((uintptr_t)first % 16 == 0 && usable >= size && usable <= size + size / 8 + 16);
        assert(first + usable <= second || second + usable <= first);
        free(first);
        free(second);
    }
    assert(malloc_usable_size(NULL) == 0);
    free(NULL);
}

static void calloc_clears_used_memory(void) {
    for (size_t size = 3; size < 100 * KIB; size *= 7) {
        free(memset(malloc(size), 0xff, size));
        char *block = calloc(size, 1);
        assert(block[0] == 0 && memcmp(block, block + 1, size - 1) == 0);
        free(block);
    }
}

static void blocks_are_aligned_as_asked(void) {
    for (size_t alignment = 8; alignment <= 2 * MIB; alignment *= 2)
        for (size_t size = 0; size < 100 * KIB; size = 17 * size + 17) {
            void *first = aligned_alloc(alignment, size), *second = NULL;
            assert(first && posix_memalign(&second, alignment, size) == 0 && second != first);
            assert(((uintptr_t)first | (uintptr_t)second) % alignment == 0);
            assert(malloc_usable_size(first) >= size);
            free(first);
            free(second);
        }
}

static void impossible_requests_fail(void) {
    volatile size_t not_a_power = 48, zero = 0;
    void *block = malloc(1), *untouched = NULL;
    assert(failed_with(malloc(huge), ENOMEM));
    assert(failed_with(malloc(16 * MIB), ENOMEM));
    assert(failed_with(malloc((huge >> 20) + 1 + MIB), ENOMEM)); // few pages, modulo 2^32
    assert(failed_with(calloc(huge / 2 + 2, 2), ENOMEM));
    assert(failed_with(realloc(block, huge), ENOMEM));
    assert(failed_with(reallocarray(block, huge / 2 + 2, 2), ENOMEM));
    assert(failed_with(aligned_alloc(64, huge), ENOMEM));
    assert(failed_with(aligned_alloc(huge / 2 + 1, 1), ENOMEM));
    assert(failed_with(aligned_alloc(not_a_power, 96), EINVAL));
    assert(failed_with(aligned_alloc(zero, 96), EINVAL));
    assert(posix_memalign(&untouched, 4, 8) == EINVAL);
    assert(posix_memalign(&untouched, not_a_power, 8) == EINVAL);
    assert(posix_memalign(&untouched, 16, huge) == ENOMEM && !untouched && errno == 0);
    free(block);
}

int main(void) {
    errno = 0;
    large_blocks_resize_in_place();
    an_empty_slab_does_not_stop_growth();
    realloc_keeps_the_contents();
    blocks_fit_closely();
    calloc_clears_used_memory();
    blocks_are_aligned_as_asked();
    impossible_requests_fail();
    assert(malloc(15 * MIB + 700 * KIB));
}
