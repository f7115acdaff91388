#include "libc/internal/exit.h"
#include "libc/signal/signals.h"
#include "libc/threads/cancel.h"
#include "libc/threads/thread.h"
#include "libc/threads/word.h"
#include "libc/workers/pool.h"
#include "libc/workers/stack.h"
#include <errno.h>
#include <stdlib.h>

CALLS_THE_PROGRAM;

__attribute__((noinline)) int __lanec_start_thread(void *thread) {
    BRING_IN(__lanec_run_thread);
    __lanec_set_alone(false);
    struct warps warp = __lanec_hire_warps((struct warps){0}, 1, 1, thread);
    if (!warp.count)
        return EAGAIN;
    lanec_fetch_add64(&__lanec_live_threads, 1);
    __lanec_call_warps(warp, RUN_THREAD);
    return 0;
}

int __lanec_create_thread(pthread_t *created, const struct thread *wanted) {
    struct thread *thread = malloc(sizeof *thread);
    if (!thread)
        return EAGAIN;
    *thread = *wanted;
    thread->signal_mask = __lanec_signal_mask ? __lanec_signal_mask() : 0;
    *created = (pthread_t)thread; // Programs count on the new thread finding it there.
    int error = __lanec_start_thread(thread);
    if (error)
        free(thread);
    return error;
}

int pthread_create(pthread_t *restrict created, const pthread_attr_t *restrict attributes,
                   void *(*function)(void *), void *restrict argument) {
    struct thread thread = {.posix_function = function, .argument = argument};
    if (attributes) {
        thread.stack_size = attributes->__stack_size;
        thread.state =
            attributes->__detach_state == PTHREAD_CREATE_DETACHED ? THREAD_IS_DISOWNED : 0;
    }
    return __lanec_create_thread(created, &thread);
}

__attribute__((noinline)) static void run_to_its_end(struct thread *thread) {
    if (!setjmp(thread->exit_point))
        thread->result = thread->c11_function
                             ? (void *)(intptr_t)thread->c11_function(thread->argument)
                             : thread->posix_function(thread->argument);
    stop_cancelling();
    if (__lanec_destroy_thread_objects)
        __lanec_destroy_thread_objects();
    if (__lanec_destroy_key_values)
        __lanec_destroy_key_values();
    if (__lanec_omp_disband_team)
        __lanec_omp_disband_team();
}

// The warp is idle again before a joiner hears of the end, so that it can start another thread.
__attribute__((noinline)) void __lanec_run_thread(void) {
    struct thread *thread = __lanec_own_errand();
    renew_context();
    __lanec_role = ON_ITS_OWN;
    __lanec_own_thread = thread;
    __lanec_allow_stack(thread->stack_size);
    if (__lanec_set_signal_mask)
        __lanec_set_signal_mask(thread->signal_mask);
    run_to_its_end(thread);
    renew_context();
    __lanec_retire_warps((struct warps){own_warp(), 1});
    word_offer(&__lanec_live_threads, UINT64_MAX);
    if (word_offer(&thread->state, THREAD_HAS_ENDED) & THREAD_IS_DISOWNED)
        free(thread);
}
