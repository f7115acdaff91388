// What a thread says of its own cancellation. Libraries call these in programs that cancel nothing.
#include "libc/signal/state.h"
#include "libc/threads/cancel.h"
#include <pthread.h>

_Thread_local struct cancelling __lanec_cancelling;

void pthread_testcancel(void) {
    test_cancel();
}

static int change(bool *setting, int value, int *before) {
    if (value != false && value != true)
        return EINVAL;
    if (before)
        *before = *setting;
    *setting = value;
    cancel_if_asynchronous();
    return 0;
}

int pthread_setcancelstate(int state, int *before) {
    return change(&__lanec_cancelling.is_disabled, state, before);
}

int pthread_setcanceltype(int type, int *before) {
    bring_in_polling();
    return change(&__lanec_cancelling.is_asynchronous, type, before);
}
