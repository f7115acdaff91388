// memcpy, memmove and memset at every alignment, around each size where they change method.
// flags: -fno-builtin
// run: --threads 32
#include <assert.h>
#include <lanec/gpu.h>
#include <string.h>

enum { ALIGNMENTS = 32, ROOM = 256 };

static _Alignas(16) unsigned char original[ROOM], buffers[ALIGNMENTS][ROOM];

__attribute__((constructor)) static void number_the_bytes(void) {
    for (int i = 0; i < ROOM; i++)
        original[i] = (unsigned char)i;
}

// Checks that only the range has changed, to bytes that step up from `first`, and undoes that.
static void expect(unsigned char *buffer, size_t start, size_t size, size_t first, size_t step) {
    for (size_t i = 0; i < ROOM; i++) {
        assert(buffer[i] == (i - start < size ? first + (i - start) * step : i));
        buffer[i] = (unsigned char)i;
    }
}

int main(void) {
    static const unsigned char sizes[] = {0, 1, 23, 24, 39, 128, 143, 200},
                               starts[] = {0, 1, 8, 15, 16, 20};
    size_t from = lanec_thread_index();
    unsigned char *buffer = memcpy(buffers[from], original, ROOM);
    for (size_t i = 0; i / sizeof sizes < sizeof starts; i++) {
        size_t size = sizes[i % sizeof sizes], to = starts[i / sizeof sizes];
        assert(memcpy(buffer + to, original + from, size) == buffer + to);
        expect(buffer, to, size, from, 1);
        assert(memmove(buffer + to, buffer + from, size) == buffer + to);
        expect(buffer, to, size, from, 1);
        assert(memset(buffer + from, -2, size) == buffer + from);
        expect(buffer, from, size, 0xfe, 0);
    }
}
