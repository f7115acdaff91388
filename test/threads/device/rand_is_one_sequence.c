// Whatever the stage and the grid, the numbers are GNU/Linux's, and each is drawn once.
// run:
// run: --blocks 3 --threads 70
// seeds: 2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>

static uint64_t sum, calls;

__attribute__((constructor)) static void before(void) {
    srand(42);
    assert(rand() == 71876166);
    srand(42);
}

int main(void) {
    for (uint64_t i = 0; i <= lanec_thread_index() % 3; i++) {
        lanec_fetch_add64(&sum, (uint64_t)rand());
        lanec_fetch_add64(&calls, 1);
    }
}

__attribute__((destructor)) static void after(void) {
    before();
    while (calls--)
        sum -= (uint64_t)rand();
    assert(sum == 0);
}
