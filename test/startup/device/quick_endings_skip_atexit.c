// run: -- quick_exit
// run: -- _Exit
// run: -- _exit
// status: 7
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXPECTED = 7 };

static void must_not_run(void) {
    abort();
}

static void end_as_expected(void) {
    _Exit(EXPECTED);
}

int main(int argc, char **argv) {
    const char *way = argv[argc - 1];
    assert(atexit(must_not_run) == 0 && at_quick_exit(must_not_run) == 0);
    if (strcmp(way, "_Exit") == 0)
        _Exit(EXPECTED);
    if (strcmp(way, "_exit") == 0)
        _exit(EXPECTED);
    // The last handler to be registered runs first.
    assert(at_quick_exit(end_as_expected) == 0);
    quick_exit(1);
}
