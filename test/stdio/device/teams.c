// The lanes of a warp write to a few shared streams of every kind in one call, with texts of
// different lengths. Each text arrives whole, and each thread's in order.
// run: --blocks 2 --threads 37
// seeds: 5
#include "../files.h"
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

enum { STREAMS = 5, ROUNDS = 3, LONGEST = 2100, SMALL_ARRAY = 50 };

static FILE *streams[STREAMS], *small, *read_only;
static char *grown, fixed[1 << 14], small_array[SMALL_ARRAY], dots[LONGEST + 1];
static size_t grown_size;
static uint32_t thread_count, taken_by_small;

static int stream_of(unsigned thread) {
    return thread == 0 ? 4 : thread < 20 ? 0 : (int)(thread % 4);
}

static int dots_of(unsigned thread, int round) {
    return thread == 9 && round == 1 ? LONGEST : (int)(thread % 7 * (unsigned)round);
}

__attribute__((constructor)) static void open_streams(void) {
    memset(dots, '.', LONGEST);
    streams[0] = tmpfile();
    streams[1] = open_memstream(&grown, &grown_size);
    streams[2] = fmemopen(fixed, sizeof fixed, "w+");
    streams[3] = tmpfile();
    streams[4] = tmpfile();
    setvbuf(streams[3], NULL, _IOLBF, 0);
    small = fmemopen(small_array, sizeof small_array, "r+");
    read_only = fopen("/dev/null", "r");
}

int main(void) {
    unsigned thread = (unsigned)lanec_thread_index();
    thread_count = (uint32_t)lanec_thread_count();
    FILE *stream = streams[stream_of(thread)];
    char *line = malloc(LONGEST + 20);
    for (int round = 0; round < ROUNDS; round++) {
        const char *tail = dots + LONGEST - dots_of(thread, round);
        int size = sprintf(line, "%u %d %s\n", thread, round, tail);
        assert(round == 1 ? fputs(line, stream) >= 0
                          : fprintf(stream, "%u %d %s\n", thread, round, tail) == size);
        assert(fputc('\n', stream) == '\n');
    }
    lanec_fetch_add32(&taken_by_small, (uint32_t)fwrite("abc", 1, 3, small));
    assert(FAILS(fputs("no", read_only), EOF, EBADF));
}

__attribute__((destructor)) static void check_streams(void) {
    static char line[LONGEST + 20];
    static int rounds[1024];
    uint32_t lines = 0;
    assert(fclose(streams[1]) == 0);
    streams[1] = fmemopen(grown, grown_size, "r");
    for (int i = 0; i < STREAMS; i++)
        for (rewind(streams[i]); fgets(line, sizeof line, streams[i]); lines++) {
            if (*line == '\n')
                continue;
            char *rest;
            unsigned thread = (unsigned)strtol(line, &rest, 10);
            int round = (int)strtol(rest, &rest, 10), count = dots_of(thread, round);
            assert(stream_of(thread) == i && round == rounds[thread]++);
            assert((int)strspn(rest + 1, ".") == count && strcmp(rest + 1 + count, "\n") == 0);
        }
    assert(lines == 2 * ROUNDS * thread_count);
    assert(taken_by_small == SMALL_ARRAY && fflush(small) == 0);
    for (int i = 0; i < SMALL_ARRAY; i++)
        assert(small_array[i] == 'a' + i % 3);
}
