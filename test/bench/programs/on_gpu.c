// Every thread does the named work. Prints on stderr the nanoseconds from the start of the first
// block to the end of the last. Arguments: the work, its amount for each thread, and a file.
#include "libc/internal/host_call.h"
#include "rpc/wire/heap.h"

#include <assert.h>
#include <fcntl.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "test/bench/programs/allocations.h"

static void (*work)(unsigned amount);
static unsigned amount;
static int file;
static char *memory;
static uint64_t start, blocks_done;

// Freeing no span is the least that a service can be asked to do.
static void round_trips(unsigned count) {
    struct free_arguments nothing = {0};
    while (count--)
        assert(HOST_CALL(OPCODE_FREE, nothing, NULL) == -EINVAL);
}

static void print_lines(unsigned count) {
    for (unsigned step = 0; step < count; step++)
        printf("thread %u step %u\n", (unsigned)lanec_thread_index(), step);
}

static void write_file(unsigned size) {
    size_t offset = lanec_thread_index() * size;
    assert(pwrite(file, memory + offset, size, (off_t)offset) == size);
}

static void read_file(unsigned size) {
    size_t offset = lanec_thread_index() * size;
    assert(pread(file, memory + offset, size, (off_t)offset) == size);
}

static void read_stream(unsigned size) {
    assert(fread(memory, 1, size, fdopen(file, "r")) == size);
}

__attribute__((constructor)) static void prepare(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(unsigned);
    } works[] = {{"round_trips", round_trips}, {"print_lines", print_lines},
                 {"malloc_cold", keep_blocks}, {"malloc_warm", cycle_blocks},
                 {"write_file", write_file},   {"read_file", read_file},
                 {"read_stream", read_stream}};
    assert(argc == 4);
    for (size_t i = 0; i < sizeof works / sizeof *works; i++)
        if (strcmp(argv[1], works[i].name) == 0)
            work = works[i].run;
    amount = (unsigned)atoi(argv[2]);
    file = open(argv[3], O_RDWR | O_CREAT, 0600);
    memory = malloc(256 << 20);
    assert(work && file >= 0 && memory);
}

int main(void) {
    if (lanec_index_in_block() == 0)
        lanec_compare_swap64(&start, 0, lanec_nanoseconds());
    work(amount);
    lanec_sync_block();
    if (lanec_index_in_block() != 0 || lanec_fetch_add64(&blocks_done, 1) + 1 < lanec_block_count())
        return 0;
    if (work == print_lines)
        fflush(stdout);
    uint64_t elapsed = lanec_nanoseconds() - lanec_load64(&start, LANEC_DEVICE);
    fprintf(stderr, "%llu\n", (unsigned long long)elapsed);
}
