#include "loader/options.h"

#include "loader/failure.h"

#include <lanec/image.h>
#include <stdio.h>
#include <string.h>

bool read_backend(const char *text, void *field) {
    static const char *const names[] = {
        [BACKEND_AUTO] = "auto", [BACKEND_GPU] = "gpu", [BACKEND_SIM] = "sim", NULL};
    int choice = find_choice(text, names);
    if (choice < 0)
        return fail("expected auto, gpu or sim");
    *(enum backend_choice *)field = (enum backend_choice)choice;
    return true;
}

static bool read_seed(const char *text, void *field) {
    uint64_t seed;
    return read_number(text, &seed) && read_text(text, field);
}

static bool read_device(const char *text, void *field) {
    return read_index(text, field) &&
           (*(uint32_t *)field != ANY_DEVICE || fail("there is no such device"));
}

static bool read_registers(const char *text, void *field) {
    const uint32_t *count = field;
    return (read_count(text, field) && *count >= LANEC_FEWEST_REGISTERS &&
            *count <= LANEC_MOST_REGISTERS) ||
           fail("expected a whole number from %d to %d", LANEC_FEWEST_REGISTERS,
                LANEC_MOST_REGISTERS);
}

static bool read_blocks(const char *text, void *field) {
    struct grid *grid = field;
    grid->is_resident = !strcmp(text, "resident");
    return grid->is_resident || read_count(text, &grid->blocks[0]);
}

// Sets the sides that were not given to 1, and returns whether any was.
static bool complete_sides(uint32_t sides[AXIS_COUNT]) {
    bool is_given = false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        is_given |= sides[axis] != 0;
        sides[axis] += !sides[axis];
    }
    return is_given;
}

#define AT(field) offsetof(struct options, field)

static const struct option_row table[] = {
    {"--threads", "N", read_count, AT(grid.threads[0]),
     "threads in a block (default 1); also --threads-x, -y, -z"},
    {"--threads-x", "N", read_count, AT(grid.threads[0]), NULL},
    {"--threads-y", "N", read_count, AT(grid.threads[1]), NULL},
    {"--threads-z", "N", read_count, AT(grid.threads[2]), NULL},
    {"--blocks", "N|resident", read_blocks, AT(grid),
     "blocks in the grid (default 1); also --blocks-x, -y, -z"},
    {"--blocks-x", "N", read_count, AT(grid.blocks[0]), NULL},
    {"--blocks-y", "N", read_count, AT(grid.blocks[1]), NULL},
    {"--blocks-z", "N", read_count, AT(grid.blocks[2]), NULL},
    {"--instances", "N", read_count, AT(instances), "run an ensemble, with 1, 2, ... N for {#}"},
    {"--each", "FILE", read_text, AT(each),
     "run an ensemble, one instance for each line; - is stdin"},
    {"--results", "DIR", read_text, AT(results),
     "write instance N's output to DIR/N/stdout and stderr"},
    {"--joblog", "FILE", read_text, AT(joblog), "list the instances that have ended"},
    {"--resume", NULL, read_flag, AT(resume), "skip those that the joblog lists"},
    {"--alone", NULL, read_flag, AT(alone), "share none of the jobs with a launcher's other ranks"},
    {"--backend", "auto|gpu|sim", read_backend, AT(backend),
     "auto (default) takes a matching GPU, else simulates"},
    {"--device", "N", read_device, AT(device),
     "which GPU (default: the first that matches, or the rank's)"},
    {"--list-devices", NULL, read_flag, AT(list_devices), "list GPUs and simulated devices"},
    {"--heap", "SIZE", read_size, AT(heap), "memory for malloc (default: most of what is free)"},
    {"--stack", "SIZE", read_size, AT(stack),
     "stack for each thread (default: what the program needs)"},
    {"--registers", "N", read_registers, AT(registers),
     "most registers for each thread of a PTX image"},
    {"--ports", "N", read_count, AT(ports), "RPC ports (default: one for each resident warp)"},
    {"--timeout", "SECONDS", read_seconds, AT(timeout), "end the run after this long"},
    {"--seed", "N", read_seed, AT(seed), "the simulator's schedule; 0 is calm, others hostile"},
    {"--no-host-access", NULL, read_flag, AT(no_host_access),
     "leave the program only its standard streams"},
    {"--no-copy-engine", NULL, read_flag, AT(no_copy_engine),
     "let threads move large reads and writes themselves"},
    {"--no-parallelism", NULL, read_flag, AT(no_parallelism),
     "wait until no other run with this option is going on"},
    {"--plugin", "FILE", read_repeated, AT(plugins), "add a library's RPC handlers (repeatable)"},
    {"--trace", NULL, read_flag, AT(trace), "print each host call on stderr"},
    {"--stats", NULL, read_flag, AT(stats), "print the run's counters on stderr"},
    {"--print-resource-usage", NULL, read_flag, AT(print_resource_usage),
     "print each kernel's registers and memory on stderr"},
    {"--profile", NULL, read_flag, AT(profile), "print each region's share of the run on stderr"},
    {"--profile-out", "FILE", read_text, AT(profile_out),
     "write each function's cost for callgrind's tools (simulator)"},
    {"--help", NULL, read_flag, AT(help), "print this help"},
    {"-h", NULL, read_flag, AT(help), NULL},
    {"--version", NULL, read_flag, AT(version), "print the version"},
    {},
};

static bool check_ensemble(const struct options *options) {
    if (options->instances && options->each)
        return fail("give --instances or --each, not both");
    if (options->resume && !options->joblog)
        return fail("--resume needs the --joblog of the run to go on from");
    return is_ensemble(options) || !(options->results || options->joblog || options->alone) ||
           fail("%s is for an ensemble; give --instances or --each", options->results  ? "--results"
                                                                     : options->joblog ? "--joblog"
                                                                                       : "--alone");
}

bool parse_options(char **words, struct options *options) {
    *options = (struct options){
        .device = ANY_DEVICE, .heap = DEFAULT_SIZE, .stack = DEFAULT_SIZE, .rank = find_rank()};
    while (is_option(*words))
        if (!read_option(table, &words, options))
            return false;
    options->gives_blocks = complete_sides(options->grid.blocks);
    options->gives_threads = complete_sides(options->grid.threads);
    if (options->grid.is_resident && volume(options->grid.blocks) > 1)
        return fail("--blocks resident chooses the number of blocks; leave out the others");
    if (!check_ensemble(options))
        return false;
    if (*words && !strcmp(*words, "--"))
        words++;
    options->program = words;
    return *words || options->help || options->version || options->list_devices ||
           fail("no image given; usage: lanec-run [options] IMAGE [ARGS...]");
}

void print_usage(void) {
    puts("Usage: lanec-run [options] IMAGE [ARGS...]\n"
         "Runs a C program on a GPU, or on the simulator. Every thread calls main, unless\n"
         "the program starts threads of its own: then main runs once, and the rest are its "
         "workers.\n");
    print_options(table);
    puts("\nA SIZE is in bytes, or ends in K, M, G or T (powers of 1024).\n"
         "Exit status: the program's own, or 124 timeout, 125 the loader failed, 134 abort,\n"
         "139 device fault. An ensemble's is the number of instances that failed, up to 101.");
}
