// usage: work KIND AMOUNT
// The work whose round trips, atomics and instructions are counted.
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void nothing(size_t amount) {
    (void)amount;
}

static void print_lines(size_t lines) {
    for (size_t line = lanec_thread_index(); line < lines; line += lanec_thread_count())
        printf("line %zu\n", line);
}

static void copy_in_bulk(size_t size, bool writes) {
    char *bytes = malloc(size);
    FILE *file = fopen("data", writes ? "w" : "r");
    assert((writes ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file)) == size);
    assert(fclose(file) == 0);
}

static void write_bulk(size_t size) {
    copy_in_bulk(size, true);
}

static void read_bulk(size_t size) {
    copy_in_bulk(size, false);
}

static void put_bytes(size_t size) {
    FILE *file = fopen("data", "w");
    for (size_t i = 0; i < size; i++)
        assert(fputc((int)i, file) != EOF);
    assert(fclose(file) == 0);
}

static void get_bytes(size_t size) {
    FILE *file = fopen("data", "r");
    for (size_t i = 0; i < size; i++)
        assert(fgetc(file) == (unsigned char)i);
    assert(fclose(file) == 0);
}

// Every thread has a stream, and reads this many pieces.
static void read_pieces(size_t pieces) {
    unsigned char piece[256];
    FILE *file = fopen("data", "r");
    assert(file);
    for (size_t i = 0; i < pieces; i++)
        assert(fread(piece, sizeof piece, 1, file) == 1 && piece[255] == 255);
    assert(fclose(file) == 0);
}

static void print_characters(size_t count) {
    for (size_t i = 0; i < count; i++)
        putchar('a');
}

static FILE *shared;

__attribute__((constructor)) static void open_shared(void) {
    shared = fopen("shared", "w");
}

static void print_shared(size_t lines) {
    for (size_t line = lanec_thread_index(); line < lines; line += lanec_thread_count())
        fprintf(shared, "line %zu\n", line);
}

static void flush_all(size_t amount) {
    (void)amount;
    FILE *file = fopen("/dev/null", "w");
    assert(fputs("x\n", file) >= 0 && fflush(NULL) == 0 && fclose(file) == 0);
}

// Each thread leaves a stream of this many lines to exit.
static void leave_open(size_t lines) {
    FILE *file = fopen("left", "a");
    for (size_t i = 0; i < lines; i++)
        fputs("left\n", file);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(size_t amount);
    } kinds[] = {{"nothing", nothing},     {"printf", print_lines},       {"fwrite", write_bulk},
                 {"fread", read_bulk},     {"fputc", put_bytes},          {"fgetc", get_bytes},
                 {"pieces", read_pieces},  {"putchar", print_characters}, {"shared", print_shared},
                 {"flush_all", flush_all}, {"leave_open", leave_open}};
    assert(argc == 3);
    size_t kind = 0;
    while (strcmp(kinds[kind].name, argv[1]) != 0)
        kind++;
    kinds[kind].run((size_t)atol(argv[2]));
}
