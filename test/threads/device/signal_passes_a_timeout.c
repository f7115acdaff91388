// A waiter that has timed out, ahead of another or behind it, swallows no signal.
// run: --blocks 1
// seeds: 3
#include <assert.h>
#include <errno.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int waiting, is_open;

static void *await_opening(void *unused) {
    pthread_mutex_lock(&lock);
    for (waiting = 1; !is_open;)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    return unused;
}

static void time_out(void) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec = (deadline.tv_nsec + 20000000) % 1000000000;
    deadline.tv_sec += deadline.tv_nsec < 20000000;
    while (pthread_cond_timedwait(&changed, &lock, &deadline) != ETIMEDOUT) {
    }
}

int main(void) {
    pthread_t waiter;
    pthread_mutex_lock(&lock);
    assert(!pthread_create(&waiter, NULL, await_opening, NULL));
    do
        time_out();
    while (!waiting);
    time_out();
    is_open = 1;
    pthread_cond_signal(&changed);
    assert(!pthread_cond_destroy(&changed));
    __builtin_memset(&changed, 0, sizeof changed); // as its next use might
    pthread_mutex_unlock(&lock);
    return pthread_join(waiter, NULL);
}
