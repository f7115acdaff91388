#include "libc/cxx/support/support.h"
#include "libc/internal/lock.h"

static uint64_t global;
static uint32_t lock;

long *__lanec_share_global_locale(void) {
    long *locale = NULL;
    if (lanec_load64(&global, LANEC_DEVICE))
        WITH_LOCK(&lock)
            if ((locale = (long *)global))
                __atomic_add_fetch(locale, 1, __ATOMIC_RELAXED);
    return locale;
}

long *__lanec_swap_global_locale(long *locale) {
    long *old = NULL;
    WITH_LOCK(&lock) {
        old = (long *)global;
        lanec_store64(&global, (uint64_t)locale, LANEC_DEVICE);
    }
    return old;
}
