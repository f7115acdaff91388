// A sample of the seeded cases, shared out among threads so that they diverge. The expected
// checksums are what this program prints with the host's libc, as host_libc_test.sh checks.
// run: --threads 33
#define TEXT_CAPACITY 200
#include "../cases/all.h"
#include <errno.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

enum { CASES = 600 };

static uint64_t checksums[FAMILY_COUNT];

__attribute__((destructor)) static void report(void) {
    for (int i = 0; i < FAMILY_COUNT; i++)
        printf("%s: %016llx\n", families[i].name, (unsigned long long)checksums[i]);
}

int main(void) {
    static const struct libc libc = LIBC_WITH_PREFIX();
    struct test_case test;
    for (int i = 0; i < FAMILY_COUNT; i++) {
        for (uint64_t seed = lanec_thread_index(); seed < CASES; seed += lanec_thread_count()) {
            begin_case(&test, &libc, seed);
            families[i].run(&test);
            lanec_fetch_add64(&checksums[i], test.checksum);
        }
    }
}
