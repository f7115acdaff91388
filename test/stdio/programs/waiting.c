// usage: waiting CASE
// What must go on while a stream waits, and what the end of a program must leave behind.
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *lines, *fifo;
static uint32_t readers, has_gone_on;

__attribute__((constructor)) static void open_shared(void) {
    lines = fopen("lines", "r");
    fifo = fopen("fifo", "r+");
}

// Two blocks of two threads wait for ever: one on stdin, in the same call as its neighbour reads a
// file, and one on a stream that fflush(NULL) knows to have written. The third goes on.
static void pass_readers(void) {
    char line[16];
    if (lanec_block_index() < 2) {
        FILE *stream = lanec_index_in_block() ? lines : lanec_block_index() ? fifo : stdin;
        if (stream == fifo)
            assert(fputs("echo\n", fifo) >= 0 && fgets(line, sizeof line, fifo));
        lanec_fetch_add32(&readers, 1);
        assert(fgets(line, sizeof line, stream) && stream == lines);
        lanec_fetch_add32(&has_gone_on, 1);
        return;
    }
    while (lanec_load32(&readers, LANEC_DEVICE) < 4)
        lanec_pause(1000);
    usleep(100000);
#ifdef __NVPTX__
    while (lanec_load32(&has_gone_on, LANEC_DEVICE) < 2)
        lanec_pause(1000);
#endif
    assert(fgets(line, sizeof line, lines));
    FILE *own = fopen("own", "a");
    assert(fputs("flushed\n", own) >= 0 && fflush(NULL) == 0);
    lanec_sync_block(); // or the other thread's fflush could take the next line
    assert(fputs("at exit\n", own) >= 0);
    lanec_sync_block();
}

static void exits_past_readers(void) {
    pass_readers();
    if (lanec_block_index() == 2)
        exit(7);
}

static void asserts_past_readers(void) {
    pass_readers();
    assert(lanec_block_index() != 2);
}

// The reader of stdout answers on stdin, once it has seen the end.
static void closes_stdout(void) {
    assert(puts("last") >= 0 && fclose(stdout) == 0 && getchar() == 'y');
}

static void reads_one_line(void) {
    char line[16];
    assert(fputs(fgets(line, sizeof line, stdin), stdout) >= 0);
}

static void reads_by_another_stream(void) {
    FILE *copy = fdopen(dup(0), "r");
    assert(getc(lines) != EOF && ungetc(getc(copy), copy) != EOF);
    putchar(getc(copy));
    putchar(getc(copy));
}

static void faults_after_characters(void) {
    dup2(1, 2);
    putchar('a');
    fputc('b', stderr);
    printf("c%d", (int)lanec_thread_count());
    assert(write(1, "d", 1) == 1);
    putchar('\0');
    putc(0xff, stdout);
    puts("");
    putchar('e');
    *(volatile int *)(uintptr_t)lanec_thread_count() = 0;
}

#define CASE(function) {#function, function}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {CASE(exits_past_readers),      CASE(asserts_past_readers),
                 CASE(closes_stdout),           CASE(reads_one_line),
                 CASE(reads_by_another_stream), CASE(faults_after_characters)};
    assert(argc == 2);
    size_t index = 0;
    while (strcmp(cases[index].name, argv[1]) != 0)
        index++;
    cases[index].run();
}
