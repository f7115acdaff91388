// Each thread has streams of its own, and neighbours take different paths through them.
// run: --blocks 2 --threads 35
// seeds: 5
#include "../files.h"
#include <lanec/gpu.h>
#include <stdio.h>

static FILE *open_own(uint32_t thread, char *path) {
    if (thread % 5 == 0)
        return fmemopen(NULL, 1024, "w+");
    assert(FAILS(fopen(thread % 2 ? path : "/dev/null/file", "r"), NULL,
                 thread % 2 ? ENOENT : ENOTDIR));
    FILE *file = fopen(path, "w+");
    if (thread % 7 == 0)
        setvbuf(file, NULL, _IONBF, 0);
    return file;
}

int main(void) {
    uint32_t thread = (uint32_t)lanec_thread_index();
    char path[] = {(char)('a' + thread / 26), (char)('a' + thread % 26), '\0'};
    FILE *file = open_own(thread, path);

    // Some of the files outgrow their first buffer.
    uint32_t count = 1 + thread % 4, block[40];
    for (uint32_t i = 0; i < count; i++) {
        block[0] = block[39] = thread * 10 + i;
        assert(fwrite(block, sizeof block, 1, file) == 1);
    }
    if (thread == 40)
        assert(fflush(NULL) == 0);
    assert(ftell(file) == (long)(count * sizeof block));
    rewind(file);
    for (uint32_t i = 0; i < count; i++) {
        assert(fread(block, sizeof block, 1, file) == 1);
        assert(block[0] == thread * 10 + i && block[39] == block[0]);
    }
    assert(getc(file) == EOF && fclose(file) == 0);
}
