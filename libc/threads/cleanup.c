#include "libc/internal/link_step/parts.h"
#include "libc/threads/thread.h"

CALLS_THE_PROGRAM;

static _Thread_local struct __lanec_cleanup *innermost;

void __lanec_push_cleanup(struct __lanec_cleanup *cleanup, void (*handler)(void *),
                          void *argument) {
    BRING_IN(__lanec_run_cleanups);
    *cleanup = (struct __lanec_cleanup){handler, argument, innermost};
    innermost = cleanup;
}

void __lanec_pop_cleanup(int runs) {
    struct __lanec_cleanup *cleanup = innermost;
    innermost = cleanup->__outer;
    if (runs)
        cleanup->__handler(cleanup->__argument);
}

void __lanec_leave_cleanup(struct __lanec_cleanup *cleanup) {
    if (innermost == cleanup)
        __lanec_pop_cleanup(true);
}

void __lanec_run_cleanups(void) {
    while (innermost)
        __lanec_pop_cleanup(true);
}
