// Tests that are expected to fail, one a line: NAME [TARGET...] [LEVEL...] # REASON
#ifndef LOADER_CONFORMANCE_KNOWN_FAILURES_H
#define LOADER_CONFORMANCE_KNOWN_FAILURES_H

#include "loader/conformance/text.h"

struct known_failure {
    char *pattern, *reason;
    struct words targets, levels; // empty for all
};

struct known_failures {
    struct known_failure *at;
    size_t count;
};

bool read_known_failures(const char *path, struct known_failures *list);

// The pattern may leave out leading folders, and the .c.
bool matches_name(const char *pattern, const char *name);

// NULL if the test is expected to pass.
const char *reason_for_failure(const struct known_failures *list, const char *name,
                               const char *target, const char *level);

#endif
