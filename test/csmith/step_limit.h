// Ends a host program that runs for long. It counts branches and not time, so that the same seeds
// are left out on every machine.
#ifndef TEST_CSMITH_STEP_LIMIT_H
#define TEST_CSMITH_STEP_LIMIT_H

#include <stdlib.h>

__attribute__((no_sanitize("coverage"))) void __sanitizer_cov_trace_pc(void) {
    static long steps;
    if (++steps > 500000)
        _Exit(EXIT_FAILURE);
}

#endif
