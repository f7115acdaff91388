// Prints the most blocks that ran at once. Each takes most of the shared memory that it may.
#include <lanec/gpu.h>
#include <stdio.h>

static LANEC_SHARED volatile char tile[40 << 10];
static uint32_t running, most;

__attribute__((destructor)) static void report(void) {
    printf("%u\n", most);
}

int main(void) {
    uint32_t now = lanec_fetch_add32(&running, 1) + 1;
    for (uint32_t seen = 0; seen < now;)
        seen = lanec_compare_swap32(&most, seen, now);
    for (int i = 0; i < 20; i++) {
        tile[i] = 1;
        lanec_pause(1000000);
    }
    lanec_fetch_add32(&running, UINT32_MAX);
    return 0;
}
