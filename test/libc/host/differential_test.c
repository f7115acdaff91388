// Seeded cases through our libc's host build and the host's libc. Usage: differential_test [CASES]
#include "test/libc/cases/all.h"
#include "test/libc/host/host_build.h"
#include "test/tap.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

OURS(snprintf);
OURS(sscanf);
OURS(strtod);
OURS(strtof);
OURS(strtol);
OURS(strtoul);
OURS(gmtime_r);
OURS(strftime);
OURS(__errno_location);

enum { FAILURES_SHOWN = 8 };

static bool agree(const struct family *family, uint64_t cases) {
    static const struct libc our_libc = LIBC_WITH_PREFIX(device_), host_libc = LIBC_WITH_PREFIX();
    static struct test_case ours, hosts;
    int failures = 0;
    for (uint64_t seed = 0; seed < cases && failures < FAILURES_SHOWN; seed++) {
        begin_case(&ours, &our_libc, seed);
        begin_case(&hosts, &host_libc, seed);
        family->run(&ours);
        family->run(&hosts);
        if (ours.checksum == hosts.checksum)
            continue;
        failures++;
        printf("# seed %" PRIu64 ": format '%s', input '%s', ours '%s', the host's '%s'\n", seed,
               ours.format.bytes, ours.input.bytes, ours.output.bytes, hosts.output.bytes);
    }
    return failures == 0;
}

int main(int argc, char **argv) {
    uint64_t cases = argc > 1 ? strtoull(argv[1], NULL, 10) : 1000000;
    for (const struct family *family = families; family < families + FAMILY_COUNT; family++) {
        char name[100];
        snprintf(name, sizeof name, "%s: %" PRIu64 " cases agree with the host's libc",
                 family->name, cases);
        tap_check(agree(family, cases), name);
    }
    return tap_finish();
}
