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

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(size_t amount);
    } kinds[] = {{"nothing", nothing},   {"printf", print_lines}, {"fwrite", write_bulk},
                 {"fread", read_bulk},   {"fputc", put_bytes},    {"fgetc", get_bytes},
                 {"pieces", read_pieces}};
    assert(argc == 3);
    size_t kind = 0;
    while (strcmp(kinds[kind].name, argv[1]) != 0)
        kind++;
    kinds[kind].run((size_t)atol(argv[2]));
}
