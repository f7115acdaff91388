// Results of a host test program, in the Test Anything Protocol.
#ifndef TEST_TAP_H
#define TEST_TAP_H

#include <stdbool.h>
#include <stdio.h>

static int tap_count, tap_failures;

static inline bool tap_check(bool passed, const char *name) {
    printf("%s %d - %s\n", passed ? "ok" : "not ok", ++tap_count, name);
    fflush(stdout);
    tap_failures += !passed;
    return passed;
}

// Returns the program's exit status.
static inline int tap_finish(void) {
    printf("1..%d\n", tap_count);
    return tap_failures != 0;
}

#endif
