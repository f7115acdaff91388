// Counts a file's lines, words and bytes, as `wc` does, on any grid.
//
// Every thread runs main. The first thread of each block reads the block's part of the file, then
// all its threads count a slice each.
#include <ctype.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

struct part {
    char *text; // text[0] is the byte before the part, so a word that spans two counts once
    size_t size;
};

static LANEC_SHARED struct part block_part;
static const char *path;
static uint64_t lines, words, bytes;

static _Noreturn void fatal(void) {
    perror(path);
    _Exit(1);
}

static struct part read_part(void) {
    FILE *file = fopen(path, "rb");
    long file_size;
    if (!file || fseek(file, 0, SEEK_END) != 0 || (file_size = ftell(file)) < 0)
        fatal();
    uint64_t start = (uint64_t)file_size * lanec_block_index() / lanec_block_count();
    uint64_t end = (uint64_t)file_size * (lanec_block_index() + 1) / lanec_block_count();

    struct part part = {malloc(end - start + 1), end - start};
    if (!part.text)
        fatal();
    part.text[0] = ' ';
    size_t overlap = start > 0, wanted = part.size + overlap;
    if (fseek(file, (long)(start - overlap), SEEK_SET) != 0 ||
        fread(part.text + 1 - overlap, 1, wanted, file) != wanted)
        fatal();
    fclose(file);
    return part;
}

static void count_slice(const char *text, size_t start, size_t end) {
    uint64_t my_lines = 0, my_words = 0;
    for (size_t i = start; i < end; i++) {
        my_lines += text[i + 1] == '\n';
        my_words += isspace((unsigned char)text[i]) && !isspace((unsigned char)text[i + 1]);
    }
    lanec_fetch_add64(&lines, my_lines);
    lanec_fetch_add64(&words, my_words);
    lanec_fetch_add64(&bytes, end - start);
}

// Constructors and destructors run once, before and after the whole grid.
__attribute__((constructor)) static void take_path(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: wc FILE\n", stderr);
        _Exit(2);
    }
    path = argv[1];
}

__attribute__((destructor)) static void print_counts(void) {
    int width = snprintf(NULL, 0, "%llu", (unsigned long long)bytes);
    printf("%*llu %*llu %llu %s\n", width, (unsigned long long)lines, width,
           (unsigned long long)words, (unsigned long long)bytes, path);
}

int main(void) {
    size_t thread = lanec_index_in_block(), threads = lanec_block_size();
    if (thread == 0)
        block_part = read_part();
    lanec_sync_block();

    struct part part = block_part;
    count_slice(part.text, part.size * thread / threads, part.size * (thread + 1) / threads);

    lanec_sync_block();
    if (thread == 0)
        free(part.text);
    return 0;
}
