// The work in the table of counts. Argument: its name; any other name does nothing.
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1024, MIB = 1024 * KIB, LINES = 100000 };

// Exported, so that the compiler cannot drop the work.
LANEC_EXPORTED _Alignas(16) char source[16 * MIB], target[64 * KIB];

static void print_lines(void) {
    for (uint64_t line = lanec_thread_index(); line < LINES; line += lanec_thread_count())
        printf("line %u\n", (unsigned)line);
}

static void write_block(void) {
    assert(fwrite(source, sizeof source, 1, fopen("data", "wb")) == 1);
}

static void read_block(void) {
    assert(fread(source, sizeof source, 1, fopen("data", "rb")) == 1);
}

static void put_bytes(void) {
    FILE *file = fopen("data", "wb");
    for (int i = 0; i < MIB; i++)
        assert(fputc('x', file) != EOF);
}

static void get_bytes(void) {
    FILE *file = fopen("data", "rb");
    for (int i = 0; i < MIB; i++)
        assert(fgetc(file) != EOF);
}

static void allocate(void) {
    free(malloc(16));
}

static void copy(void) {
    memcpy(target, source, sizeof target);
}

static void set(void) {
    memset(target, 1, sizeof target);
}

static void (*work)(void);

__attribute__((constructor)) static void choose_work(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } works[] = {{"printf", print_lines}, {"fwrite", write_block}, {"fread", read_block},
                 {"fputc", put_bytes},    {"fgetc", get_bytes},    {"malloc", allocate},
                 {"memcpy", copy},        {"memset", set}};
    for (size_t i = 0; i < sizeof works / sizeof *works; i++)
        if (strcmp(argv[argc - 1], works[i].name) == 0)
            work = works[i].run;
}

int main(void) {
    if (work)
        work();
}
