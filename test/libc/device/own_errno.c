// Each thread sees the error of its own call, whatever its neighbours call at the same time.
// run: --threads 1024
// run: --blocks 16 --threads 64
#include <assert.h>
#include <errno.h>
#include <lanec/gpu.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static const int expected[] = {ENOENT, ERANGE, 0};
    for (uint64_t round = 0; round < 2; round++) {
        uint64_t kind = (lanec_thread_index() + round) % 3;
        errno = 0;
        if (kind == 0)
            assert(!fopen("missing", "r"));
        else
            assert(strtol(kind == 1 ? "9223372036854775808" : "9223372036854775807", NULL, 10) ==
                   LONG_MAX);
        lanec_sync_block();
        assert(errno == expected[kind]);
    }
}
