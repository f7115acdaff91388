// On a grid of one thread this is GNU/Linux's sequence, so a ported program prints what it did
// there. Each of its numbers depends on the last, so many threads instead hash a shared counter.
#include "libc/internal/lock.h"
#include <stdlib.h>

enum { LONG_LAG = 31, SHORT_LAG = 3, WARM_UP = 10 * LONG_LAG };

// The seed in the high half; the calls since it was set add to that.
static uint64_t counter = UINT64_C(1) << 32;

static struct {
    uint32_t values[LONG_LAG];
    uint32_t oldest, is_filled;
} history;

static uint32_t next_lagged_sum(void) {
    unsigned at = history.oldest;
    history.oldest = (at + 1) % LONG_LAG;
    return history.values[(at + SHORT_LAG) % LONG_LAG] += history.values[at];
}

static void fill_history(uint32_t seed) {
    int64_t value = seed ? (int32_t)seed : 1;
    for (unsigned i = 0; i < LONG_LAG; i++) {
        history.values[i] = (uint32_t)value;
        value = value * 16807 % INT32_MAX;
        value += value < 0 ? INT32_MAX : 0;
    }
    history.oldest = 0;
    history.is_filled = true;
    for (unsigned i = 0; i < WARM_UP; i++)
        next_lagged_sum();
}

static uint32_t hash(uint64_t value) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    for (int round = 0; round < 3; round++)
        value = (value ^ value >> 31) * golden_ratio;
    return (uint32_t)(value >> 32);
}

void srand(unsigned seed) {
    lanec_store64(&counter, (uint64_t)seed << 32, LANEC_DEVICE);
    lanec_store32(&history.is_filled, false, LANEC_DEVICE);
}

int rand(void) {
    if (!__lanec_single_threaded)
        return (int)(hash(lanec_fetch_add64(&counter, 1)) >> 1);
    if (!history.is_filled)
        fill_history((uint32_t)(counter >> 32));
    return (int)(next_lagged_sum() >> 1);
}
