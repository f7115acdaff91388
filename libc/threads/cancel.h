// What cancellation asks of the rest of libc. A program without pthread_cancel has none of it.
#ifndef LIBC_THREADS_CANCEL_H
#define LIBC_THREADS_CANCEL_H

#include "libc/internal/link_step/exceptions.h"

extern _Thread_local struct cancelling {
    bool is_disabled, is_asynchronous;
    bool is_deferred_by_libc; // whatever its type
} __lanec_cancelling;

// Whether the thread is to end at its next cancellation point.
OPTIONAL bool __lanec_is_cancelled(void);
// Ends it if so. The caller holds no lock but that of a stream which it has noted.
OPTIONAL void __lanec_test_cancel(void);

__attribute__((always_inline)) static inline bool is_cancelled(void) {
    return __lanec_is_cancelled && __lanec_is_cancelled();
}

__attribute__((always_inline)) static inline void test_cancel(void) {
    if (__lanec_test_cancel)
        __lanec_test_cancel();
}

#pragma weak __lanec_set_throw_state

// It may come anywhere, where no C++ destructor could be found.
__attribute__((always_inline)) static inline void cancel_if_asynchronous(void) {
    if (!__lanec_test_cancel || !__lanec_cancelling.is_asynchronous ||
        __lanec_cancelling.is_deferred_by_libc || (__lanec_catches && !is_cancelled()))
        return;
    if (__lanec_catches)
        __lanec_set_throw_state(THROW_IS_FATAL);
    __lanec_test_cancel();
}

// Around a wait that must tidy up before the thread ends.
__attribute__((always_inline)) static inline void defer_cancelling(bool defers) {
    if (__lanec_test_cancel)
        __lanec_cancelling.is_deferred_by_libc = defers;
}

// For a thread that is ending anyway.
__attribute__((always_inline)) static inline void stop_cancelling(void) {
    if (__lanec_is_cancelled)
        __lanec_cancelling.is_disabled = true;
}

#endif
