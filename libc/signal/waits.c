// Waiting for a signal, which is a sleep that it cuts short.
#include "libc/signal/state.h"
#include "libc/threads/cancel.h"
#include "libc/time/clocks.h"
#include <unistd.h>

static bool sleeps_until(int64_t deadline, uint32_t awaited) {
    uint64_t arguments[LANEC_ARGUMENT_WORDS] = {(uint64_t)deadline}; // struct sleep_arguments
    return __lanec_call_until_signal(OPCODE_SLEEP_UNTIL, arguments, NULL, awaited) != -EINTR;
}

int pause(void) {
    struct sleep_arguments for_ever = {INT64_MAX};
    return (int)result_or_errno(INTERRUPTIBLE_CALL(OPCODE_SLEEP_UNTIL, for_ever, NULL));
}

int sigsuspend(const sigset_t *mask) {
    bring_in_polling();
    uint32_t before = own_signals.blocked;
    __lanec_watch_signals((uint32_t)mask->__bits & blockable);
    __lanec_take_interruption();
    __lanec_set_signal_mask((uint32_t)mask->__bits);
    if (__lanec_take_interruption() == NO_HANDLER)
        pause();
    __lanec_set_signal_mask(before);
    return (int)result_or_errno(-EINTR);
}

// Returns a number or a negative errno.
__attribute__((noinline)) static int await_signal(const sigset_t *set, siginfo_t *details,
                                                  int64_t deadline) {
    bring_in_polling();
    uint32_t awaited = (uint32_t)set->__bits & blockable;
    __lanec_watch_signals(awaited);
    own_signals.has_mask = true;
    for (bool is_over = false;; is_over = sleeps_until(deadline, awaited)) {
        test_cancel();
        __lanec_fetch_signals();
        int number = __lanec_take_signal(awaited, details);
        if (number || is_over)
            return number ? number : -EAGAIN;
        if (__lanec_deliver_signals() != NO_HANDLER)
            return -EINTR;
    }
}

int sigtimedwait(const sigset_t *restrict set, siginfo_t *restrict details,
                 const struct timespec *restrict length) {
    int64_t deadline = length ? __lanec_deadline_after(length) : INT64_MAX;
    siginfo_t unwanted;
    return deadline < 0
               ? -1
               : (int)result_or_errno(await_signal(set, details ? details : &unwanted, deadline));
}

int sigwaitinfo(const sigset_t *restrict set, siginfo_t *restrict details) {
    return sigtimedwait(set, details, NULL);
}

int sigwait(const sigset_t *restrict set, int *restrict number) {
    siginfo_t unwanted;
    while ((*number = await_signal(set, &unwanted, INT64_MAX)) < 0) {
    }
    return 0;
}
