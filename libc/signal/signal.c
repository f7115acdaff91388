#include "libc/internal/exit.h"
#include "libc/internal/link_step.h"
#include <errno.h>
#include <lanec/gpu.h>
#include <signal.h>
#include <stdlib.h>

CALLS_THE_PROGRAM;

enum { KILLED_BY_SIGNAL = 128 }; // added to the number, as a shell reports it

static uint64_t handlers[NSIG];

// Returns false if the default action applies.
static bool deliver(int number) {
    sighandler_t handler = (sighandler_t)lanec_load64(&handlers[number], LANEC_DEVICE);
    if (handler != SIG_DFL && handler != SIG_IGN)
        handler(number);
    return handler != SIG_DFL;
}

static void deliver_abort(void) {
    deliver(SIGABRT);
}

sighandler_t signal(int number, sighandler_t handler) {
    if (number <= 0 || number >= NSIG || number == SIGKILL || number == SIGSTOP ||
        handler == SIG_ERR) {
        errno = EINVAL;
        return SIG_ERR;
    }
    if (number == SIGABRT)
        __lanec_raise_abort_signal = deliver_abort;
    return (sighandler_t)lanec_exchange64(&handlers[number], (uint64_t)handler);
}

static bool is_ignored_by_default(int number) {
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH;
}

int raise(int number) {
    if (number < 0 || number >= NSIG) {
        errno = EINVAL;
        return -1;
    }
    if (number == 0 || deliver(number) || is_ignored_by_default(number))
        return 0;
    if (number >= SIGSTOP && number <= SIGTTOU) {
        errno = ENOTSUP; // a kernel cannot be suspended
        return -1;
    }
    if (number == SIGABRT)
        abort();
    _Exit(KILLED_BY_SIGNAL + number);
}
