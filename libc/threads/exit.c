// A file of its own, since each call that may lead to a longjmp costs a test.
#include "libc/internal/exit.h"
#include "libc/internal/link_step/exceptions.h"
#include "libc/signal/signals.h"
#include "libc/threads/cancel.h"
#include "libc/threads/thread.h"
#include "libc/threads/wait.h"
#include "libc/workers/workers.h"
#include <stdlib.h>

// The program goes on until its last thread has ended.
static _Noreturn void end_main(void *result) {
    if (others_run_main() || !is_main_thread())
        __lanec_fatal("pthread_exit cannot end a thread of a grid or a team");
    if (__lanec_destroy_thread_objects)
        __lanec_destroy_thread_objects();
    if (__lanec_destroy_key_values)
        __lanec_destroy_key_values();
    if (__lanec_set_signal_mask)
        __lanec_set_signal_mask(UINT32_MAX); // so that the others take them
    __lanec_main_thread.result = result;
    word_offer(&__lanec_main_thread.state, THREAD_HAS_ENDED);
    for (uint32_t delay = 0; word_read(&__lanec_live_threads);)
        delay = __lanec_wait_for_thread(delay);
    word_acquire(&__lanec_live_threads);
    exit(0);
}

__attribute__((always_inline)) static _Noreturn void end_thread(void *result) {
    if (!__lanec_own_thread)
        end_main(result);
    __lanec_own_thread->result = result;
    _longjmp(__lanec_own_thread->exit_point, 1);
}

static _Thread_local void *kept_result;

static void end_after_destructors(void) {
    end_thread(kept_result);
}

void pthread_exit(void *result) {
    stop_cancelling();
    if (__lanec_run_cleanups)
        __lanec_run_cleanups();
    if (__lanec_catches) {
        kept_result = result;
        __lanec_unwind_thread(end_after_destructors);
    }
    end_thread(result);
}
