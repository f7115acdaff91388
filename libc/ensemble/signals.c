// An instance gets only signals of its own making or its children's, and carries out their default
// actions itself.
#include "libc/ensemble/instance.h"
#include "libc/signal/state.h"
#include "rpc/wire/shell.h"

#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

CALLS_THE_ORIGINALS;

static bool has_alarm;
static union signal_counts heard;

static void post(int number, struct signal_origin origin) {
    process.signals.origins[number] = origin;
    __lanec_post_signals(&process.signals.pending, 1U << number);
}

// If the child has been reaped meanwhile, nobody can tell which it was.
static void post_end_of_child(void) {
    struct child_report report = {.code = CLD_EXITED};
    struct child_arguments any = {WAIT_ANY, WEXITED | WNOHANG | WNOWAIT};
    struct host_buffers buffers = {.output = &report, .output_capacity = sizeof report};
    int64_t child = HOST_CALL(OPCODE_AWAIT_CHILD, any, &buffers);
    post(SIGCHLD, (struct signal_origin){report.code, child > 0 ? (int32_t)child : 0, report.user,
                                         report.status});
}

STAND_IN(void, __lanec_fetch_signals, void) {
    if (!instance.has_job) {
        __lanec_fetch_signals();
    } else if (has_alarm || __lanec_signal_child) {
        union signal_counts sent = {
            .word =
                lanec_load32(&job_queue.signals_sent[instance.ending.instance].word, LANEC_SYSTEM)};
        if (sent.alarms != heard.alarms)
            post(SIGALRM, (struct signal_origin){.code = SI_KERNEL});
        if (__lanec_signal_child && sent.children != heard.children)
            post_end_of_child();
        heard = sent;
    }
}

STAND_IN(int64_t, __lanec_call_until_signal, uint16_t opcode, const uint64_t *arguments,
         const struct host_buffers *buffers, uint32_t awaited) {
    if (instance.has_job && !__lanec_before_instance_call(&opcode))
        return 0;
    int64_t result = __lanec_call_until_signal(opcode, arguments, buffers, awaited);
    if (!instance.has_job)
        return result;
    __lanec_after_instance_call(opcode, result);
    if ((opcode == OPCODE_RUN_COMMAND || opcode == OPCODE_AWAIT_COMMAND) &&
        result == (uint16_t)result)
        post(SIGCHLD, (struct signal_origin){.code = result & 0x7f ? CLD_KILLED : CLD_EXITED,
                                             .status = (int32_t)(result & 0x7f ?: result >> 8)});
    return result;
}

STAND_IN(void, __lanec_end_by_signal, struct signal_arguments arguments) {
    if (instance.has_job)
        __lanec_kill_instance((int)arguments.number, NULL);
    __lanec_end_by_signal(arguments);
}

__attribute__((always_inline)) static inline void expect_alarm(void) {
    bring_in_polling();
    has_alarm = true;
}

STAND_IN(unsigned, alarm, unsigned seconds) {
    expect_alarm();
    return alarm(seconds);
}

STAND_IN(useconds_t, ualarm, useconds_t delay, useconds_t interval) {
    expect_alarm();
    return ualarm(delay, interval);
}

STAND_IN(int, setitimer, int which, const struct itimerval *restrict timer,
         struct itimerval *restrict before) {
    expect_alarm();
    return setitimer(which, timer, before);
}
