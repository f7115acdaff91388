// The command line of lanec-run.
#ifndef LOADER_OPTIONS_H
#define LOADER_OPTIONS_H

#include "loader/command_line.h"
#include "loader/grid.h"
#include "loader/ranks.h"

#include <string.h>

enum backend_choice { BACKEND_AUTO, BACKEND_GPU, BACKEND_SIM };

// The loader chooses these sizes and numbers unless the user does.
#define DEFAULT_SIZE UINT64_MAX
#define ANY_DEVICE UINT32_MAX
enum { DEFAULT_PORTS = 0 };

struct options {
    struct grid grid; // is_resident stands for --blocks resident
    bool gives_blocks, gives_threads;
    enum backend_choice backend;
    uint32_t device;
    uint32_t ports;
    uint32_t registers; // 0 for the image's own limit
    uint32_t instances;
    uint64_t heap;
    uint64_t stack;
    double timeout;   // 0 for none
    const char *seed; // in decimal, or NULL
    const char *profile_out;
    const char *each, *results, *joblog;
    struct word_list plugins;
    bool resume, no_host_access, no_copy_engine, trace, stats, profile, list_devices, help, version;
    bool alone, no_parallelism, print_resource_usage;
    struct rank rank; // from the environment
    char **program;   // the image and its arguments, NULL-terminated
};

static inline bool is_ensemble(const struct options *options) {
    return options->instances || options->each;
}

static inline bool reads_stdin(const struct options *options) {
    return options->each && (!strcmp(options->each, "-") || !strcmp(options->each, "/dev/stdin"));
}

// `words` are those after the loader's own name.
bool parse_options(char **words, struct options *options);

value_reader read_backend; // enum backend_choice

void print_usage(void);

#endif
