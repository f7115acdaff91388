// The guard of a static: code tests its first byte, and its second half says that a thread has won.
#include "libc/internal/link_step/exceptions.h"
#include "libc/internal/link_step/language.h"
#include "libc/workers/workers.h"

void __cxa_guard_release(uint64_t *guard);
void __cxa_guard_abort(uint64_t *guard);

int __lanec_guard_try(uint64_t *guard) {
    if (!__lanec_catches)
        return !lanec_fetch_or32((uint32_t *)guard + 1, 1);
    // Pairs with __cxa_guard_abort: we see what an attempt that threw has done.
    return !lanec_fetch_or_acquire32((uint32_t *)guard + 1, 1);
}

bool __lanec_guard_wait(const uint64_t *guard) {
    for (uint32_t delay = 0; !lanec_load32((const uint32_t *)guard, LANEC_DEVICE);) {
        if (__lanec_catches && !lanec_load32((const uint32_t *)guard + 1, LANEC_DEVICE))
            return false;
        delay = __lanec_wait_or_leave(delay);
    }
    // Pairs with __cxa_guard_release: we see the constructed object.
    lanec_acquire_polled32((const uint32_t *)guard, LANEC_DEVICE);
    return true;
}

void __cxa_guard_release(uint64_t *guard) {
    // Pairs with __lanec_guard_wait, and with the test of the first byte.
    lanec_store_release32((uint32_t *)guard, 1, LANEC_DEVICE);
}

void __cxa_guard_abort(uint64_t *guard) {
    // Pairs with __lanec_guard_try.
    lanec_store_release32((uint32_t *)guard + 1, 0, LANEC_DEVICE);
}
