// The tests to run: finding their files and reading their directives.
#ifndef LOADER_CONFORMANCE_SUITE_H
#define LOADER_CONFORMANCE_SUITE_H

#include "loader/conformance/text.h"

#include <stdint.h>

struct run {
    char *text;                      // as written
    struct words options, arguments; // for lanec-run, and for the program
};

struct test {
    char *path;
    char *stem;       // the path without .c
    const char *name; // in reports
    char *kept_from;  // set in a copy made by --keep, whose images lie beside it
    char *problem;    // why the directives could not be read, or NULL
    struct run *runs;
    size_t run_count;
    struct words levels, flags, targets, plugins, stderr_texts;
    uint32_t status, seeds;
};

struct suite {
    struct test *tests;
    size_t count;
};

// Folders are searched to any depth, in the order of their names.
bool find_tests(const struct words *paths, struct suite *suite);

bool read_directives(struct test *test);

// Absolute paths to free: of a file, and of a plugin in `folder`, or beside the test if that is
// NULL.
char *absolute_path(const char *path);
char *plugin_path(const struct test *test, const char *folder, const char *name);

#endif
