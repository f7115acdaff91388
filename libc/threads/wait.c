#include "libc/workers/workers.h"

__attribute__((noinline)) uint32_t __lanec_wait_for_thread(uint32_t delay) {
    return __lanec_wait_or_leave(delay);
}
