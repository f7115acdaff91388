// Threads are cancelled in each kind of wait, and leave nothing locked.
// run: --blocks 1
// seeds: 2
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define WAITS(X)                                                                                   \
    X(condition)                                                                                   \
    X(semaphore)                                                                                   \
    X(join)                                                                                        \
    X(sleep) X(read) X(stream) X(poll) X(sigwait) X(write) X(testcancel) X(disabled) X(spinning)
#define CONSTANT(name) IN_##name,
#define NAME(name) #name,
enum { WAITS(CONSTANT) KINDS };

static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static sem_t has_started, never, may_go_on;
static pthread_t first_thread;
static pthread_key_t key;
static int ends[2], steps;
static FILE *stream;
static atomic_int spins;

// A cancellation point here must not start the ending again.
static void tidy(void *kind) {
    assert(usleep(1) == 0 && steps++ == 0);
    assert((pthread_mutex_unlock(&mutex) == 0) == ((long)kind == IN_condition));
}

static void destroy_value(void *value) {
    assert(value && usleep(1) == 0 && steps++ == 1);
}

static void wait_in(long kind) {
    int before;
    sigset_t set;
    switch (kind) {
    case IN_condition:
        pthread_cond_wait(&condition, &mutex);
        break;
    case IN_semaphore:
        sem_wait(&never);
        break;
    case IN_join:
        pthread_join(first_thread, NULL);
        break;
    case IN_sleep:
        sleep(1000);
        break;
    case IN_read:
        assert(read(ends[0], &before, 1) < 0);
        break;
    case IN_stream:
        fgetc(stream);
        break;
    case IN_poll:
        poll(&(struct pollfd){ends[0], .events = POLLIN}, 1, -1);
        break;
    case IN_sigwait:
        sigemptyset(&set);
        sigwait(&set, &before);
        break;
    case IN_write:
        while (write(ends[1], "", 0) == 0) {
        }
        break;
    case IN_disabled:
        assert(sem_wait(&may_go_on) == 0 && usleep(1) == 0);
        assert(!pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &before) &&
               before == PTHREAD_CANCEL_DISABLE);
        puts("a disabled thread goes on");
        pthread_testcancel();
        break;
    case IN_spinning:
        assert(!pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &before) &&
               before == PTHREAD_CANCEL_DEFERRED);
        for (;;)
            spins++;
    default:
        for (;;)
            pthread_testcancel();
    }
}

static void *run(void *kind) {
    pthread_setspecific(key, &key);
    pthread_setcancelstate(
        (long)kind == IN_disabled ? PTHREAD_CANCEL_DISABLE : PTHREAD_CANCEL_ENABLE, NULL);
    if ((long)kind == IN_condition)
        pthread_mutex_lock(&mutex);
    pthread_cleanup_push(tidy, kind);
    sem_post(&has_started);
    wait_in((long)kind);
    pthread_cleanup_pop(0);
    return NULL;
}

int main(void) {
    static const char *const names[] = {WAITS(NAME)};
    first_thread = pthread_self();
    assert(pipe(ends) == 0 && (stream = fdopen(ends[0], "r")) &&
           !pthread_key_create(&key, destroy_value));
    assert(pthread_setcancelstate(7, NULL) == EINVAL && pthread_setcanceltype(7, NULL) == EINVAL);
    for (long kind = 0; kind < KINDS; kind++) {
        pthread_t thread;
        void *result;
        steps = 0;
        assert(pthread_create(&thread, NULL, run, (void *)kind) == 0 &&
               sem_wait(&has_started) == 0);
        usleep(5000);
        assert(pthread_cancel(thread) == 0);
        if (kind == IN_disabled)
            sem_post(&may_go_on);
        assert(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED && steps == 2);
        puts(names[kind]);
    }
    assert(write(ends[1], "x", 1) == 1 && fgetc(stream) == 'x' &&
           pthread_cond_destroy(&condition) == 0);
}
