#include "libc/threads/once.h"

#include "libc/internal/link_step/exceptions.h"
#include "libc/threads/word.h"
#include "libc/workers/workers.h"
#include <pthread.h>

CALLS_THE_PROGRAM;
TIDIES_AFTER_EXCEPTIONS;

enum { NOT_BEGUN, UNDER_WAY };
#define DONE UINT64_MAX

// Fails if the function has thrown in another thread.
__attribute__((always_inline)) static bool attempt(uint64_t *state, void (*function)(void *),
                                                   void *argument) {
    lanec_lanes lanes = active_lanes_of_process();
    if (!lanec_ballot(lanes, word_read(state) != DONE))
        return true;
    if (word_replace(state, NOT_BEGUN, UNDER_WAY) == NOT_BEGUN) {
        if (__lanec_catches)
            word_acquire(state);
        function(argument);
        word_write(state, is_throwing() ? NOT_BEGUN : DONE);
    }
    // In lockstep, lanes that waited would keep the winner from running.
    lanec_sync_lanes(lanes);
    uint64_t seen;
    for (uint32_t delay = 0; !is_throwing() && (seen = word_read(state)) != DONE;) {
        if (__lanec_catches && seen == NOT_BEGUN)
            return false;
        delay = __lanec_wait_or_leave(delay);
    }
    return true;
}

// Inlined, so that the function which is called is known.
__attribute__((always_inline)) void __lanec_run_once(uint64_t *state, void (*function)(void *),
                                                     void *argument) {
    while (!attempt(state, function, argument)) {
    }
    word_acquire(state);
}

static void call_without_argument(void *function) {
    ((void (*)(void))function)();
}

int pthread_once(pthread_once_t *once, void (*function)(void)) {
    __lanec_run_once(&once->__state, call_without_argument, (void *)function);
    return 0;
}
