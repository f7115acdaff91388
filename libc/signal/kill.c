#include "libc/signal/state.h"
#include <unistd.h>

// Of the host's processes, only the program's children are within reach. Where every thread runs
// main, each stands for the process; and where nobody looks for signals, any thread will do.
int kill(pid_t receiver, int number) {
    if (receiver != getpid())
        return (int)result_or_errno(__lanec_signal_child ? __lanec_signal_child(receiver, number)
                                                         : -EPERM);
    if (!__lanec_poll_signals || !is_signal(number) || others_run_main() ||
        !(blockable >> number & 1))
        return raise(number);
    process.signals.origins[number] = (struct signal_origin){SI_USER, receiver, getuid(), 0};
    __lanec_post_signals(&process.signals.pending, 1U << number);
    __lanec_deliver_signals();
    return 0;
}
