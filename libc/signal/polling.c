// How a thread notices a signal while it computes, and while it waits for the host.
#include "libc/internal/host_request.h"
#include "libc/signal/state.h"
#include "libc/threads/cancel.h"
#include "libc/workers/workers.h"
#include "rpc/wire/clock.h"
#include "rpc/wire/file.h"
#include "rpc/wire/process.h"
#include "rpc/wire/shell.h"

// The whole device reads across the bus once in that time.
enum { STEPS_BETWEEN_POLLS = 16, LOOK_NANOSECONDS = 500000 };

static bool is_time_to_look(void) {
    uint64_t now = lanec_nanoseconds(), *next_look = &process.signals.next_look;
    return now >= lanec_load64(next_look, LANEC_DEVICE) &&
           now >= lanec_exchange64(next_look, now + LOOK_NANOSECONDS);
}

__attribute__((noinline)) void __lanec_poll_signals(void) {
    own_signals.steps_to_poll = STEPS_BETWEEN_POLLS;
    bool looks = !has_workers() || is_main_thread();
    if (own_signals.holds_off || (!looks && !own_signals.has_mask))
        return;
    if (looks && is_time_to_look())
        __lanec_fetch_signals();
    __lanec_deliver_signals();
    cancel_if_asynchronous();
}

__attribute__((always_inline)) void __lanec_count_towards_poll(void) {
    if (__builtin_expect(--own_signals.steps_to_poll < 0, false))
        __lanec_poll_signals();
}

// Without workers, whoever holds the lock can take the signal.
__attribute__((noinline)) lanec_lanes __lanec_contend_and_poll(lanec_lanes lanes, uint32_t *lock,
                                                               lanec_lanes contenders) {
    if (!has_workers() || is_several(lanes))
        return __lanec_lock_contend(lanes, lock, contenders);
    for (uint32_t delay = 0; !lock_try(lock);)
        while (lock_is_held(lock))
            delay = __lanec_wait_or_leave(delay);
    return lanes;
}

// One that is ignored must not cut a call short.
__attribute__((noinline)) static bool has_signal(uint32_t awaited) {
    if (own_signals.holds_off)
        return false;
    __lanec_fetch_signals();
    const struct signal_actions *actions = &process.signals.told;
    uint32_t ignored =
        read_mask(&actions->ignored) | (SIGNALS_IGNORED_BY_DEFAULT & ~read_mask(&actions->caught));
    return __lanec_pending_signals() & (awaited | ~(own_signals.blocked | ignored));
}

// A signal that comes after a trip brings news for its ticket, so none is missed while we wait.
int64_t __lanec_call_until_signal(uint16_t opcode, const uint64_t *arguments,
                                  const struct host_buffers *buffers, uint32_t awaited) {
    bool carries = __lanec_carry_stores && __lanec_carries_mappings;
    if (carries)
        __lanec_carry_stores(opcode, (int32_t)arguments[0]);
    struct lanec_request_ request = request_for(arguments, buffers);
    for (bool is_finished = false, has_interrupted = false; !is_finished;) {
        lanec_lanes lanes = lanec_active_lanes();
        if (!lanec_advance_requests_(&lanec_client, lanes, &opcode, &request, &is_finished)) {
            bool interrupts = !has_interrupted && (has_signal(awaited) || is_cancelled());
            struct interrupt_arguments call = {request.ticket};
            if (!lanec_ballot(lanes, interrupts))
                lanec_await_news_(&lanec_client, lanes, request.ticket, (uint64_t)request.result);
            if (interrupts)
                HOST_CALL(OPCODE_INTERRUPT, call, NULL);
            has_interrupted |= interrupts;
        }
        lanec_sync_lanes(lanes);
    }
    if (__lanec_note_host_call)
        __lanec_note_host_call(opcode);
    if (carries)
        __lanec_fetch_changes();
    return request.result;
}

static enum interruption most_survived_by(uint16_t opcode) {
    if (opcode == OPCODE_SLEEP_UNTIL || opcode == OPCODE_POLL)
        return NO_HANDLER;
    return opcode == OPCODE_FLUSH_OUTPUT || opcode == OPCODE_AWAIT_COMMAND ? INTERRUPTING_HANDLER
                                                                           : RESTARTING_HANDLER;
}

static void raise_for_failed_write(int64_t result) {
    const struct signal_actions *actions = &process.signals.told;
    uint32_t caught = read_mask(&actions->caught);
    if (result == -EPIPE)
        own_signals.pending |= 1U << SIGPIPE & (caught | read_mask(&actions->watched));
    if (result == -EFBIG)
        own_signals.pending |= 1U << SIGXFSZ & caught;
}

// Any other is cancelled only if it has to wait. write and fflush ask for themselves.
static bool is_cancelled_on_entry(uint16_t opcode) {
    return opcode == OPCODE_READ || opcode == OPCODE_OPEN || opcode == OPCODE_POLL ||
           opcode == OPCODE_SLEEP_UNTIL || opcode == OPCODE_AWAIT_CHILD;
}

// A call that has ended leaves handlers until it is back in the program, outside every lock.
__attribute__((noinline)) int64_t __lanec_interruptible_call(uint16_t opcode,
                                                             const uint64_t *arguments,
                                                             const struct host_buffers *buffers) {
    if (__lanec_test_cancel && is_cancelled_on_entry(opcode))
        test_cancel();
    int64_t result;
    while ((result = __lanec_call_until_signal(opcode, arguments, buffers, 0)) == -EINTR) {
        test_cancel();
        if (__lanec_deliver_signals() > most_survived_by(opcode))
            return result;
    }
    if (opcode == OPCODE_WRITE)
        raise_for_failed_write(result);
    if (has_signal(~own_signals.blocked))
        own_signals.steps_to_poll = 0;
    return result;
}
