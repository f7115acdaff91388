#include "loader/ending.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3, MICROSECONDS = 1000000 };

static atomic_bool deferring;
static atomic_int recorded;
static char timeout_message[80];

static void start_timer(long microseconds) {
    struct itimerval timer = {
        .it_value = {microseconds / MICROSECONDS, microseconds % MICROSECONDS}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void unblock(int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

// Safe in a signal handler.
void end_by_signal(int number) {
    if (number == SIGALRM) {
        struct pollfd errors = {STDERR_FILENO, POLLOUT, 0}; // which may be stalled too
        if (poll(&errors, 1, 0) == 1 && errors.revents == POLLOUT)
            write(STDERR_FILENO, timeout_message, strlen(timeout_message));
        _exit(STATUS_TIMEOUT);
    }
    signal(number, SIG_DFL);
    unblock(number);
    raise(number);
    _exit(128 + number); // the first process of a container is not ended by its own signals
}

// A repeated signal changes nothing: programs such as timeout(1) send theirs twice.
static void on_signal(int number) {
    int earlier = 0;
    if (!deferring)
        end_by_signal(number);
    if (atomic_compare_exchange_strong(&recorded, &earlier, number))
        alarm(GRACE_SECONDS);
    else if (number == SIGALRM)
        end_by_signal(earlier);
}

static void catch_signal(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void catch_unless_ignored(int number, void (*handler)(int)) {
    struct sigaction inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        catch_signal(number, handler);
}

void watch_for_interruptions(double time_limit) {
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        catch_unless_ignored(requests[i], on_signal);

    snprintf(timeout_message, sizeof timeout_message, "lanec-run: timed out after %g s\n",
             time_limit);
    catch_signal(SIGALRM, on_signal);
    unblock(SIGALRM);
    if (time_limit > 0)
        start_timer((long)(time_limit * (double)MICROSECONDS) + 1);
}

void defer_interruptions(void) {
    deferring = true;
}

int interruption(void) {
    return recorded;
}

void end_with_status(int status) {
    fflush(NULL);
    _exit(status);
}
