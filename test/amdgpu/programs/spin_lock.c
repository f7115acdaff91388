// Lanes of one warp compete for a lock. In lockstep the winner cannot go on to release it until
// the others leave the loop too.
#include <lanec/gpu.h>

static uint32_t lock, holders;

__attribute__((noinline)) static void take_lock(void) {
    while (lanec_exchange32(&lock, 1))
        continue;
    lanec_acquire_fence(LANEC_DEVICE);
}

int main(void) {
    take_lock();
    bool alone = holders++ == 0;
    holders--;
    lanec_release_fence(LANEC_DEVICE);
    lanec_store32(&lock, 0, LANEC_DEVICE);
    return !alone;
}
