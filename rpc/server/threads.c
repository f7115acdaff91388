// What the server's threads have in common: how they start, and their clock.
#include "rpc/server/server.h"

#include <signal.h>
#include <sys/prctl.h>

// Signals are the application's business, and a closed pipe must come as EPIPE.
bool start_quiet_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

// By default Linux lets each of a thread's sleeps run 50 microseconds over.
void sleep_precisely(void) {
    prctl(PR_SET_TIMERSLACK, (unsigned long)MICROSECOND);
}

uint64_t steady_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

struct timespec timespec_of(uint64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / SECOND), (long)(nanoseconds % SECOND)};
}

struct timespec deadline_in(uint64_t nanoseconds) {
    uint64_t now = steady_nanoseconds();
    return timespec_of(nanoseconds > UINT64_MAX - now ? UINT64_MAX : now + nanoseconds);
}
