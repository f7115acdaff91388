// Every thread calls fflush(NULL), and then finds its own output in place, whichever thread wrote
// it out. Memory streams are flushed too, also those that only their own thread can reach.
// run: --blocks 3 --threads 35
// run: --blocks 2 --threads 5 --ports 1
// seeds: 5
#include "../files.h"
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

struct published {
    char *bytes;
    size_t size;
};

int main(void) {
    unsigned thread = (unsigned)lanec_thread_index();
    char path[] = {(char)('a' + thread / 26), (char)('a' + thread % 26), '\0'};
    struct published on_stack, *text = thread % 2 ? &on_stack : malloc(sizeof *text);
    char array[8] = "-------";
    FILE *streams[] = {fopen(path, "w"), open_memstream(&text->bytes, &text->size),
                       fmemopen(array, sizeof array, "w"), fopen("/dev/null", "w")};
    for (size_t size = 1; size <= 2; size++) {
        for (int i = 0; i < 4; i++)
            assert(fputc('x', streams[i]) == 'x');
        assert(fflush(NULL) == 0);
        const char *expected = size == 1 ? "x" : "xx";
        assert(file_holds(path, expected) && strcmp(array, expected) == 0);
        assert(text->size == size && strcmp(text->bytes, expected) == 0);
    }
    // The rest are left to exit, which must not touch this stack.
    assert(fputc('y', streams[1]) == 'y' && fputc('y', streams[2]) == 'y');
    return fclose(streams[0]);
}

// A stream that cannot be written fails the call, and the others are still flushed.
__attribute__((constructor)) static void reports_an_error(void) {
    FILE *streams[] = {fopen("first", "w"), fopen("/dev/full", "w"), fopen("last", "w")};
    for (int i = 0; i < 3; i++)
        assert(fputs("text", streams[i]) >= 0);
    assert(FAILS(fflush(NULL), EOF, ENOSPC) && ferror(streams[1]) && !ferror(streams[0]));
    assert(file_holds("first", "text") && file_holds("last", "text") && fflush(NULL) == 0);
}
