#include "libc/internal/host_call.h"
#include <signal.h>

static int check(int number) {
    return (int)result_or_errno(number > 0 && number < NSIG ? 0 : -EINVAL);
}

int sigemptyset(sigset_t *set) {
    set->__bits = 0;
    return 0;
}

int sigfillset(sigset_t *set) {
    set->__bits = (1UL << NSIG) - 2;
    return 0;
}

int sigaddset(sigset_t *set, int number) {
    if (check(number) < 0)
        return -1;
    set->__bits |= 1UL << number;
    return 0;
}

int sigdelset(sigset_t *set, int number) {
    if (check(number) < 0)
        return -1;
    set->__bits &= ~(1UL << number);
    return 0;
}

int sigismember(const sigset_t *set, int number) {
    return check(number) < 0 ? -1 : (int)(set->__bits >> number & 1);
}
