// libc's lock excludes, and passes on what its holder wrote, in any divergence.
// seeds: 10
// run: --blocks 3 --threads 40
#include "libc/internal/lock.h"
#include <assert.h>

static struct {
    uint32_t lock;
    uint64_t count, twice;
} counters[3];

static uint64_t expected;

int main(void) {
    uint64_t id = lanec_thread_index();
    for (uint64_t round = 0; round < id % 3; round++) {
        uint64_t which = (id / 4 + round) % 3;
        WITH_LOCK(&counters[which].lock) {
            counters[which].count++;
            counters[which].twice = counters[which].count * 2;
        }
        lanec_fetch_add64(&expected, 1);
    }
    return 0;
}

__attribute__((destructor)) static void no_update_was_lost(void) {
    assert(expected == 120);
    assert(counters[0].count + counters[1].count + counters[2].count == expected);
    assert(counters[0].twice + counters[1].twice + counters[2].twice == 2 * expected);
}
