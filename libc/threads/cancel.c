// A request is a word in the thread's record. Waits for other threads poll it, and waits for the
// host are cut short as by a signal.
#include "libc/threads/cancel.h"

#include "libc/signal/state.h"
#include "libc/stdio/stream.h"
#include "libc/threads/thread.h"
#include "libc/threads/word.h"

bool __lanec_is_cancelled(void) {
    const struct thread *thread = record_of(pthread_self());
    return thread && !__lanec_cancelling.is_disabled && !own_signals.holds_off &&
           word_read(&thread->is_cancelled);
}

__attribute__((noinline)) void __lanec_test_cancel(void) {
    if (!__lanec_is_cancelled())
        return;
    word_acquire(&record_of(pthread_self())->is_cancelled);
    FILE *stream = __lanec_note_locked_stream(NULL);
    if (stream && !__lanec_is_alone_in_process())
        lock_release(stream_lock(stream));
    pthread_exit(PTHREAD_CANCELED);
}

int pthread_cancel(pthread_t id) {
    BRING_IN(__lanec_is_cancelled);
    BRING_IN(__lanec_test_cancel);
    BRING_IN(__lanec_interruptible_call);
    BRING_IN(__lanec_note_locked_stream);
    BRING_IN(__lanec_hold_off_signals);
    struct thread *thread = record_of(id);
    if (!thread || others_run_main())
        return ENOTSUP;
    word_write(&thread->is_cancelled, true);
    __lanec_rouse_waiters();
    cancel_if_asynchronous();
    return 0;
}
