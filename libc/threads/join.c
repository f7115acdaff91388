#include "libc/threads/cancel.h"
#include "libc/threads/thread.h"
#include "libc/threads/wait.h"
#include <stdlib.h>

static int check_joinable(const struct thread *thread) {
    return !thread ? ESRCH : word_read(&thread->state) & THREAD_IS_DISOWNED ? EINVAL : 0;
}

static void disown(struct thread *thread) {
    if (word_offer(&thread->state, THREAD_IS_DISOWNED) & THREAD_HAS_ENDED &&
        thread != &__lanec_main_thread)
        free(thread);
}

__attribute__((noinline)) int pthread_join(pthread_t id, void **result) {
    struct thread *thread = record_of(id);
    int error = id == pthread_self() ? EDEADLK : check_joinable(thread);
    if (error)
        return error;
    for (uint32_t delay = 0; !(word_read(&thread->state) & THREAD_HAS_ENDED);) {
        test_cancel();
        delay = __lanec_wait_for_thread(delay);
    }
    word_acquire(&thread->state);
    if (result)
        *result = thread->result;
    disown(thread);
    return 0;
}

int pthread_detach(pthread_t id) {
    int error = check_joinable(record_of(id));
    if (!error)
        disown(record_of(id));
    return error;
}
