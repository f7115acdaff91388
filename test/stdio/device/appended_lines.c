// Each thread appends to one file through a stream of its own. A call is one write, whatever its
// length and the stream's buffering, so every line stays whole.
// run: --threads 64
// run: --blocks 3 --threads 7 --ports 1
// run: --threads 12 --heap 1M
// seeds: 3
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 40000, LINES_EACH = 3 };

static uint64_t thread_count;
static char block_line[4096];

static int width_of(int thread) {
    return thread % 32 == 5 ? LONGEST - 1 : thread % 8 == 1 ? 4200 : 599;
}

__attribute__((constructor)) static void spell_block_line(void) {
    memset(block_line, '#', sizeof block_line - 1);
    block_line[sizeof block_line - 1] = '\n';
}

int main(void) {
    int thread = (int)lanec_thread_index();
    thread_count = lanec_thread_count();
    FILE *log = fopen("log", "a");
    if (thread % 3)
        setvbuf(log, NULL, thread % 3 == 1 ? _IOLBF : _IONBF, 0);
    assert(fprintf(log, "%*d\n", width_of(thread), thread) == width_of(thread) + 1);
    assert(fputs("short\n", log) >= 0);
    assert(fwrite(block_line, sizeof block_line, 1, log) == 1);
    return fclose(log);
}

__attribute__((destructor)) static void check_lines(void) {
    static char line[LONGEST + 2];
    FILE *log = fopen("log", "r");
    uint64_t lines = 0, sum = 0;
    for (; fgets(line, sizeof line, log); lines++) {
        size_t length = strlen(line);
        if (*line == '#') {
            assert(length == sizeof block_line && memcmp(line, block_line, length) == 0);
        } else if (*line == ' ') {
            int thread = atoi(line + length - 4);
            assert(length == (size_t)width_of(thread) + 1);
            sum += (uint64_t)thread;
        } else {
            assert(strcmp(line, "short\n") == 0);
        }
    }
    assert(lines == LINES_EACH * thread_count && sum == thread_count * (thread_count - 1) / 2);
}
