// Large copies and fills at every alignment, which the idle workers do.
// run: --blocks 2
// flags: -fno-builtin
// seeds: 1
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 33000, MARGIN = 32, WHOLE = SIZE + 2 * MARGIN };

static unsigned char source[WHOLE], target[WHOLE];
static size_t to, from;

static void fill_source(size_t i, void *unused) {
    (void)unused;
    source[i] = (unsigned char)(i * 7 + i / 256);
}

static void expect_copy(size_t i, void *fill) {
    assert(target[i] == (i - to < SIZE ? source[i - to + from] : *(unsigned char *)fill));
}

static void expect_zero(size_t i, void *bytes) {
    assert(!((char *)bytes)[i]);
}

int main(void) {
    lanec_parallel_for(WHOLE, fill_source, NULL);
    for (unsigned char round = 0; round < 3; round++) {
        to = round ? 5 : 0, from = round == 2 ? 14 : to;
        assert(memset(target, 0x100 + round, WHOLE) == target);
        assert((round % 2 ? memmove : memcpy)(target + to, source + from, SIZE) == target + to);
        lanec_parallel_for(WHOLE, expect_copy, &round);
    }
    free(memset(malloc(SIZE), 1, SIZE));
    lanec_parallel_for(SIZE, expect_zero, calloc(SIZE, 1));
}
