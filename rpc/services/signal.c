#include "rpc/services/signal.h"

#include "rpc/services/ensemble.h"
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const struct service_area signal_area;

enum { AT_ONCE = 1, STATUS_SIGNALLED = 128 };
static const uint64_t command_look_nanoseconds = 2000000, grace_nanoseconds = 3000000000;

// What is not atomic belongs to first tries and to service_attend, which take turns.
struct signals {
    void (*follow)(int number, enum lanec_signal_action action);
    _Atomic uint32_t ignored, caught, watched;
    _Atomic uint32_t waiting;
    struct {
        _Atomic int32_t code, process, status;
        _Atomic uint32_t user;
    } origins[SIGNAL_COUNT];
    atomic_bool has_arrival;
    uint64_t ending_unfetched_since; // or 0
    struct alarm_clock alarm;
};

static struct signals *signals_of(lanec_server *server) {
    return server_area_state(server, &signal_area);
}

static bool has(uint32_t mask, int number) {
    return number > 0 && number < SIGNAL_COUNT && mask >> number & 1;
}

bool wants_signal(lanec_server *server, int number) {
    return has(signals_of(server)->caught | signals_of(server)->watched, number);
}

uint32_t ignored_signals(lanec_server *server) {
    return signals_of(server)->ignored;
}

// The device can write over that word, so it is only ever a copy.
static void show_waiting(lanec_server *server) {
    uint32_t shown, *word = &lanec_server_client(server)->host->signals_waiting;
    do {
        shown = signals_of(server)->waiting;
        __atomic_store_n(word, shown, __ATOMIC_SEQ_CST);
    } while (shown != signals_of(server)->waiting);
}

enum lanec_signal_action offer_signal(lanec_server *server, int number,
                                      struct signal_origin origin) {
    struct signals *signals = signals_of(server);
    bool is_wanted = wants_signal(server, number);
    if (is_wanted) {
        signals->origins[number].code = origin.code;
        signals->origins[number].process = origin.process;
        signals->origins[number].user = origin.user;
        signals->origins[number].status = origin.status;
        signals->waiting |= 1U << number;
        show_waiting(server);
        signals->has_arrival = true;
        server_attend_at(server, AT_ONCE);
    }
    return has(signals->ignored, number) ? LANEC_SIGNAL_IGNORED
           : is_wanted                   ? LANEC_SIGNAL_TAKEN
                                         : LANEC_SIGNAL_DEFAULT;
}

enum lanec_signal_action lanec_server_send_signal(lanec_server *server, int number, int code,
                                                  int process, unsigned user) {
    // POSIX has system leave these to its command.
    if ((number == SIGINT || number == SIGQUIT) && awaits_command(server))
        return has(ignored_signals(server), number) ? LANEC_SIGNAL_IGNORED : LANEC_SIGNAL_TAKEN;
    return offer_signal(server, number, (struct signal_origin){code, process, user, 0});
}

static bool host_has_action(int number, void (*wanted)(int)) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == wanted;
}

void lanec_server_share_signals(lanec_server *server,
                                void (*follow)(int number, enum lanec_signal_action action)) {
    signals_of(server)->follow = follow;
    for (int number = 1; number < SIGNAL_COUNT; number++)
        signals_of(server)->ignored |= (uint32_t)host_has_action(number, SIG_IGN) << number;
}

void service_note_closed_pipe(lanec_server *server, bool tells_writer) {
    if (tells_writer && wants_signal(server, SIGPIPE))
        return;
    struct signal_origin origin = {SI_USER, getpid(), getuid(), 0};
    if (offer_signal(server, SIGPIPE, origin) == LANEC_SIGNAL_DEFAULT &&
        host_has_action(SIGPIPE, SIG_DFL))
        server_end_at_once(server, LANEC_PIPE_CLOSED, STATUS_SIGNALLED + SIGPIPE);
}

void impose_signal(lanec_server *server, int number) {
    if (number == SIGKILL ||
        offer_signal(server, number, (struct signal_origin){.code = SI_KERNEL}) ==
            LANEC_SIGNAL_DEFAULT)
        server_end_at_once(server, LANEC_SIGNALLED, STATUS_SIGNALLED + number);
}

void note_oversized_file(lanec_server *server, bool tells_writer) {
    if (!tells_writer || !has(signals_of(server)->caught, SIGXFSZ))
        impose_signal(server, SIGXFSZ);
}

bool take_due_alarm(struct alarm_clock *clock, uint64_t now) {
    uint64_t interval = clock->interval;
    bool is_due = clock->time && clock->time <= now;
    if (is_due)
        clock->time = interval ? now + interval - (now - clock->time) % interval : 0;
    return is_due;
}

static void ring_alarm_if_due(lanec_server *server, struct signals *signals, uint64_t now) {
    if (take_due_alarm(&signals->alarm, now))
        impose_signal(server, SIGALRM);
    if (signals->alarm.time)
        server_attend_at(server, signals->alarm.time);
}

// A device that cannot look, as while its output has stalled, must not put off an ending for good.
static void end_if_unheard(lanec_server *server, struct signals *signals, uint64_t now) {
    uint32_t blocked =
        __atomic_load_n(&lanec_server_client(server)->host->signals_blocked, __ATOMIC_RELAXED);
    uint32_t endings = signals->waiting & (uint32_t)SIGNALS_THAT_END &
                       ~(signals->caught | signals->ignored | blocked);
    uint64_t *since = &signals->ending_unfetched_since;
    *since = !endings ? 0 : *since ? *since : now;
    if (endings && now - *since >= grace_nanoseconds)
        server_end_at_once(server, LANEC_SIGNALLED, STATUS_SIGNALLED + __builtin_ctz(endings));
    else if (endings)
        server_attend_at(server, *since + grace_nanoseconds);
}

void service_attend(lanec_server *server) {
    struct signals *signals = signals_of(server);
    uint64_t now = steady_nanoseconds();
    ring_alarm_if_due(server, signals, now);
    ring_instance_alarms(server);
    enforce_time_limit(server, now);
    if (announce_ended_children(server))
        server_attend_at(server, now + command_look_nanoseconds);
    if (atomic_exchange(&signals->has_arrival, false))
        server_rouse_callers(server);
    end_if_unheard(server, signals, now);
}

static int64_t handle_ignored(struct service_call *call) {
    return ignored_signals(call->server);
}

static int64_t handle_actions(struct service_call *call) {
    const struct signal_actions *actions = call->arguments;
    struct signals *signals = call->state;
    service_describe(call, "%#" PRIx32 ", %#" PRIx32 ", %#" PRIx32, actions->ignored,
                     actions->caught, actions->watched);
    uint32_t wanted = actions->caught | actions->watched;
    uint32_t was_wanted = signals->caught | signals->watched;
    // What was printed while a closed pipe was survived is written before that ends.
    if (has((was_wanted | signals->ignored) & ~(wanted | actions->ignored), SIGPIPE) &&
        !service_output_is_written(call, OWN_OUTPUT))
        return service_await_output(call, OWN_OUTPUT);
    uint32_t changed = (wanted ^ was_wanted) | (actions->ignored ^ signals->ignored);
    // A signal that comes meanwhile meets the old action or the new one, and never the default.
    signals->ignored |= actions->ignored, signals->caught |= actions->caught;
    signals->watched = actions->watched;
    signals->ignored = actions->ignored, signals->caught = actions->caught;
    for (int number = 1; signals->follow && number < SIGNAL_COUNT; number++)
        if (has(changed, number))
            signals->follow(number, has(wanted, number)             ? LANEC_SIGNAL_TAKEN
                                    : has(actions->ignored, number) ? LANEC_SIGNAL_IGNORED
                                                                    : LANEC_SIGNAL_DEFAULT);
    server_attend_at(call->server, AT_ONCE);
    return 0;
}

static int64_t handle_fetch(struct service_call *call) {
    struct signals *signals = call->state;
    struct signal_origin origins[SIGNAL_COUNT];
    if (call->output_capacity < sizeof origins)
        return -EINVAL;
    uint32_t fetched = atomic_exchange(&signals->waiting, 0);
    show_waiting(call->server);
    signals->ending_unfetched_since = 0;
    for (int n = 0; n < SIGNAL_COUNT; n++)
        origins[n] = (struct signal_origin){signals->origins[n].code, signals->origins[n].process,
                                            signals->origins[n].user, signals->origins[n].status};
    memcpy(call->output, origins, sizeof origins);
    call->output_size = sizeof origins;
    return fetched;
}

static int64_t handle_interrupt(struct service_call *call) {
    const struct interrupt_arguments *arguments = call->arguments;
    service_describe(call, "%" PRIu32, arguments->ticket);
    server_interrupt_call(call->server, arguments->ticket);
    return 0;
}

static int64_t handle_rouse(struct service_call *call) {
    server_rouse_callers(call->server);
    return 0;
}

int64_t serve_alarm(struct service_call *call, struct alarm_clock *clock) {
    const struct alarm_arguments *arguments = call->arguments;
    struct alarm wanted = arguments->alarm;
    service_describe(call, "%" PRId64 ", %" PRId64, wanted.left, wanted.interval);
    if (wanted.left < 0 || wanted.interval < 0 || call->output_capacity < sizeof wanted)
        return -EINVAL;
    uint64_t now = steady_nanoseconds();
    struct alarm before = {clock->time > now ? (int64_t)(clock->time - now) : 0,
                           (int64_t)clock->interval};
    if (arguments->sets) {
        clock->time = wanted.left ? now + (uint64_t)wanted.left : 0;
        clock->interval = wanted.left ? (uint64_t)wanted.interval : 0;
    }
    if (clock->time)
        server_attend_at(call->server, clock->time);
    memcpy(call->output, &before, sizeof before);
    call->output_size = sizeof before;
    return 0;
}

static int64_t handle_alarm(struct service_call *call) {
    struct signals *signals = call->state;
    ring_alarm_if_due(call->server, signals, steady_nanoseconds());
    return serve_alarm(call, &signals->alarm);
}

// Sent to this thread, it stops the process before the caller can get its answer.
static int64_t handle_suspend(struct service_call *call) {
    int number = (int)((const struct signal_arguments *)call->arguments)->number;
    service_describe(call, "%d", number);
    if (!signals_of(call->server)->follow || !has(SIGNALS_THAT_SUSPEND, number))
        return -ENOTSUP;
    if (!service_output_is_written(call, OWN_OUTPUT))
        return service_await_output(call, OWN_OUTPUT);
    sigset_t set, before;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(SIG_UNBLOCK, &set, &before);
    raise(host_has_action(number, SIG_DFL) ? number : SIGSTOP);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return 0;
}

static int64_t handle_end(struct service_call *call) {
    const struct signal_arguments *arguments = call->arguments;
    int number = (int)(arguments->number % SIGNAL_COUNT);
    service_describe(call, "%d", number);
    if (service_output_is_written(call, ALL_OUTPUT))
        return service_end_run(call, LANEC_SIGNALLED, STATUS_SIGNALLED + number, NULL);
    if (arguments->is_raised)
        return service_await_output(call, ALL_OUTPUT);
    server_end_at_once(call->server, LANEC_SIGNALLED, STATUS_SIGNALLED + number);
    return 0;
}

static void *create(lanec_server *server) {
    (void)server;
    return calloc(1, sizeof(struct signals));
}

// Only stopping the process reaches beyond the run.
static const struct service services[] = {
    {.name = "ignored_signals", .handle = handle_ignored},
    {.name = "signal_actions", .handle = handle_actions},
    {.name = "fetch_signals", .handle = handle_fetch},
    {.name = "interrupt", .handle = handle_interrupt},
    {.name = "rouse_waiters", .handle = handle_rouse},
    {.name = "alarm", .handle = handle_alarm},
    {"suspend", handle_suspend, .needs_host_access = true},
    {.name = "end_by_signal", .handle = handle_end},
};

const struct service_area signal_area = {
    .first_opcode = SIGNAL_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create,
    .destroy = free,
};
