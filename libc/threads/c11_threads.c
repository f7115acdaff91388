#include "libc/threads/c11.h"
#include "libc/threads/thread.h"

int thrd_create(thrd_t *created, thrd_start_t function, void *argument) {
    struct thread thread = {.c11_function = function, .argument = argument};
    return __lanec_create_thread(created, &thread) ? thrd_nomem : thrd_success;
}

thrd_t thrd_current(void) {
    return pthread_self();
}

int thrd_detach(thrd_t thread) {
    return c11_result(pthread_detach(thread));
}

int thrd_equal(thrd_t first, thrd_t second) {
    return first == second;
}

int thrd_join(thrd_t thread, int *result) {
    void *value;
    int error = pthread_join(thread, &value);
    if (!error && result)
        *result = (int)(intptr_t)value;
    return c11_result(error);
}

// -1 is for a signal, and none comes from outside.
int thrd_sleep(const struct timespec *length, struct timespec *remaining) {
    return nanosleep(length, remaining) ? -2 : 0;
}

void thrd_yield(void) {
    sched_yield();
}
