// Reads and writes of any size and alignment move the right bytes and no others, to and from the
// heap, a static array and the stack, by the copy engine or through the window.
// seeds: 2
// run: --threads 8
// run: --threads 8 --no-copy-engine
#include <assert.h>
#include <fcntl.h>
#include <lanec/gpu.h>
#include <lanec/protocol.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 8, MARGIN = 16, MIDDLING = LANEC_SMALL_REQUEST + 77, LONG = (2 << 20) + 4099 };

static int file;
static unsigned char statics[THREADS][MIDDLING + 2 * MARGIN];

__attribute__((constructor)) static void open_file(void) {
    file = open("data", O_RDWR | O_CREAT, 0600);
}

// Every byte near the ends, and a sample of the others.
static size_t next_checked(size_t at, size_t size) {
    size_t stride = size / 61 + 1;
    return at < 40 || at + 40 + stride > size ? (at < 40 || at + 41 > size ? at + 1 : size - 40)
                                              : at + stride;
}

static unsigned char byte_at(size_t at, size_t size) {
    return (unsigned char)((at * 7 + size + lanec_thread_index()) % 255 + 1);
}

// Each thread has its own place in the file, and other alignments to write and to read at.
static void goes_there_and_back(unsigned char *buffer, size_t size) {
    size_t id = lanec_thread_index();
    off_t place = (off_t)id * 2 * LONG;
    unsigned char *from = buffer + 1 + id, *to = buffer + 1 + (id * 3 + 5) % (MARGIN - 1);
    for (size_t at = 0; at < size; at = next_checked(at, size))
        from[at] = byte_at(at, size);
    assert(pwrite(file, from, size, place) == (ssize_t)size);
    for (size_t at = 0; at < size; at = next_checked(at, size))
        to[at] = 0;
    to[-1] = to[size] = 0;
    assert(pread(file, to, size, place) == (ssize_t)size);
    for (size_t at = 0; at < size; at = next_checked(at, size))
        assert(to[at] == byte_at(at, size));
    assert(to[-1] == 0 && to[size] == 0);
}

int main(void) {
    static const size_t sizes[] = {0, 1, 15, 17, 127, 150, LANEC_SMALL_REQUEST, MIDDLING};
    size_t id = lanec_thread_index(), longest = id == 3 ? LONG : MIDDLING + id * 20011;
    unsigned char *heap = malloc(longest + 2 * MARGIN), stack[MIDDLING + 2 * MARGIN];
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        goes_there_and_back(heap, sizes[i]);
    goes_there_and_back(heap, longest);
    goes_there_and_back(statics[id], MIDDLING);
    goes_there_and_back(stack, MIDDLING);
    free(heap);
    return 0;
}
