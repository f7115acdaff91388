#include "libc/threads/word.h"
#include "libc/workers/workers.h"
#include <pthread.h>

CALLS_THE_PROGRAM;

enum { NOT_BEGUN, UNDER_WAY, DONE };

int pthread_once(pthread_once_t *once, void (*function)(void)) {
    lanec_lanes lanes = lanec_active_lanes();
    if (!lanec_ballot(lanes, word_read(&once->__state) != DONE))
        return 0;
    if (word_replace(&once->__state, NOT_BEGUN, UNDER_WAY) == NOT_BEGUN) {
        function();
        word_write(&once->__state, DONE);
    }
    lanec_sync_lanes(lanes); // In lockstep, lanes that waited would keep the winner from running.
    for (uint32_t delay = 0; word_read(&once->__state) != DONE;)
        delay = __lanec_wait_or_leave(delay);
    return 0;
}
