// Does the work that its first argument names, as often as its second says.
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 1 << 20 };

static _Alignas(16) char bytes[2][SIZE];
static unsigned sums[1024];

static void add(size_t index, void *amount) {
    sums[index] += *(unsigned *)amount;
}

struct span {
    unsigned *values;
    size_t count;
};

__attribute__((noinline)) static unsigned mix(const struct span *span, unsigned seed) {
    for (size_t i = 1; i < span->count; i++)
        span->values[(i * seed) % span->count] += span->values[i - 1] + 1;
    return span->values[seed % span->count];
}

// Its arrays go to a function, into a struct and to libc, but to no other thread.
static void use_private_arrays(size_t index, void *rounds) {
    unsigned values[64] = {0}, sum = 0;
    char text[200];
    snprintf(text, sizeof text, "%zu", index);
    struct span span = {values, 64};
    for (unsigned round = *(unsigned *)rounds; round; round--)
        sum += mix(&span, round) + (unsigned)strlen(text) + (unsigned)*strchr(text, text[0]);
    char *end;
    sums[index] = sum + (unsigned)strtol(text, &end, 10) + (unsigned)*end;
    if (index > SIZE)
        printf("%s %d %zu", text, fputs(text, stderr), fread(values, 1, 8, stdin));
}

int main(int argc, char **argv) {
    unsigned count = (unsigned)atoi(argv[argc - 1]);
    if (!strcmp(argv[1], "private"))
        lanec_parallel_for(64, use_private_arrays, &count);
    for (unsigned i = 0; i < count; i++) {
        if (!strcmp(argv[1], "fork"))
            lanec_parallel_for(1024, add, &i);
        if (!strcmp(argv[1], "short"))
            lanec_parallel_for(8, add, &i);
        if (!strcmp(argv[1], "copy"))
            memcpy(bytes[i % 2], bytes[(i + 1) % 2], SIZE);
    }
    return bytes[0][count] + (sums[count % 1024] == 1234567);
}
