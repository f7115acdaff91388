// What a call can wait for. Its handler only names that: the call is put aside once the handler has
// returned, so that no other thread takes it up too soon.
#include "rpc/server/server.h"

#include <errno.h>

enum { SHORTEST_RETRY = 100 * MICROSECOND, LONGEST_RETRY = 50 * MILLISECOND };

static int64_t await(struct service_call *call, struct wait wait) {
    wait.ends_if_interrupted = call_of(call)->wait.ends_if_interrupted;
    call_of(call)->wait = wait;
    return SERVICE_WOULD_BLOCK;
}

int64_t service_await_descriptor(struct service_call *call, int fd, short poll_events) {
    return await(call, (struct wait){FOR_DESCRIPTOR, .fd = fd, .events = poll_events});
}

int64_t service_await_time(struct service_call *call, uint64_t steady_nanoseconds) {
    return await(call, (struct wait){FOR_TIME, .until = steady_nanoseconds});
}

uint64_t service_age_nanoseconds(const struct service_call *call) {
    uint64_t started = ((const struct call *)call)->started;
    return started ? steady_nanoseconds() - started : 0;
}

// After an eighth of the wait so far, which bounds the added delay.
int64_t service_retry_later(struct service_call *call) {
    uint64_t delay = smaller(SHORTEST_RETRY + service_age_nanoseconds(call) / 8, LONGEST_RETRY);
    return service_await_time(call, steady_nanoseconds() + delay);
}

bool service_output_is_written(const struct service_call *call, enum earlier_output which) {
    return call->server->ring.written >= ((const struct call *)call)->output_ends[which];
}

int64_t service_await_output(struct service_call *call, enum earlier_output which) {
    return await(call, (struct wait){FOR_OUTPUT, .until = call_of(call)->output_ends[which]});
}

void service_set_earlier_output(struct service_call *call, uint64_t position) {
    call_of(call)->output_ends[OWN_OUTPUT] = call_of(call)->output_ends[ALL_OUTPUT] = position;
}

static void give_turn(struct service_line *line, struct call *call) {
    INVARIANT(!line->holder && !call->turn);
    line->holder = call;
    call->turn = line;
}

bool service_take_turn(struct service_call *visible, struct service_line *line) {
    struct call *call = call_of(visible);
    INVARIANT(visible->may_block);
    pthread_mutex_lock(&visible->server->calls.mutex);
    if (!line->holder)
        give_turn(line, call);
    pthread_mutex_unlock(&visible->server->calls.mutex);
    if (call->turn != line)
        await(visible, (struct wait){FOR_TURN, .line = line});
    return call->turn == line;
}

static void pass_turn_on(struct calls *calls, struct service_line *line) {
    struct call *next = line->holder ? NULL : queue_pop(&line->waiting);
    if (!next)
        return;
    give_turn(line, next);
    next->is_in_line = false;
    pool_add(calls->workers, next);
}

void call_end_turn(struct call *call) {
    if (!call->turn)
        return;
    INVARIANT(call->turn->holder == call);
    call->turn->holder = NULL;
    pass_turn_on(&call->visible.server->calls, call->turn);
    call->turn = NULL;
}

int64_t service_await_bell(struct service_call *call, struct service_bell *bell) {
    return await(call, (struct wait){FOR_BELL, .bell = bell});
}

static void wake_if_rung(struct calls *calls, struct service_bell *bell) {
    struct call *call = bell->sleeper;
    if (!call || calls->is_closing || !(bell->has_rung || must_wake(call)))
        return;
    *bell = (struct service_bell){0};
    call->is_asleep = false;
    pool_add(calls->workers, call);
}

void server_ring(lanec_server *server, struct service_bell *bell) {
    pthread_mutex_lock(&server->calls.mutex);
    bell->has_rung = true;
    wake_if_rung(&server->calls, bell);
    pthread_mutex_unlock(&server->calls.mutex);
}

void call_park(struct call *call) {
    lanec_server *server = call->visible.server;
    struct calls *calls = &server->calls;
    switch (must_wake(call) ? FOR_WORKER : call->wait.kind) {
    case FOR_WORKER:
        pool_add(calls->workers, call);
        break;
    case FOR_USER:
        pool_add(call->user_threads, call);
        break;
    case FOR_DESCRIPTOR:
    case FOR_TIME:
        watcher_add(&calls->watcher, call);
        break;
    // What these wait for may have happened since the handler looked.
    case FOR_OUTPUT:
        if (server->ring.written >= call->wait.until)
            pool_add(calls->workers, call);
        else
            queue_push(&calls->on_output, call);
        break;
    case FOR_TURN:
        queue_push(&call->wait.line->waiting, call);
        call->is_in_line = true;
        pass_turn_on(calls, call->wait.line);
        break;
    case FOR_BELL:
        call->wait.bell->sleeper = call;
        call->is_asleep = true;
        wake_if_rung(calls, call->wait.bell);
        break;
    }
}

void wake_calls_until(struct calls *calls, struct call_queue *queue, uint64_t reached) {
    struct call_queue waiting = *queue;
    *queue = (struct call_queue){0};
    for (struct call *call; (call = queue_pop(&waiting));) {
        if (call->wait.until <= reached || must_wake(call))
            pool_add(calls->workers, call);
        else
            queue_push(queue, call);
    }
}

void wake_output_waiters(lanec_server *server) {
    pthread_mutex_lock(&server->calls.mutex);
    wake_calls_until(&server->calls, &server->calls.on_output, server->ring.written);
    pthread_mutex_unlock(&server->calls.mutex);
}

bool service_is_interrupted(struct service_call *call) {
    call_of(call)->wait.ends_if_interrupted = true;
    return call_of(call)->is_interrupted;
}

int64_t service_retry_or_interrupt(struct service_call *call) {
    return service_is_interrupted(call) ? -EINTR : service_retry_later(call);
}

static void leave_line(struct calls *calls, struct call *call) {
    struct call_queue *line = &call->wait.line->waiting, waiting = *line;
    *line = (struct call_queue){0};
    for (struct call *other; (other = queue_pop(&waiting));)
        if (other != call)
            queue_push(line, other);
    call->is_in_line = false;
    pool_add(calls->workers, call);
}

void server_interrupt_call(lanec_server *server, uint32_t ticket) {
    struct calls *calls = &server->calls;
    pthread_mutex_lock(&calls->mutex);
    struct call *call = call_with_ticket(calls, ticket);
    if (call) {
        call->is_interrupted = true;
        if (call->is_in_line && must_wake(call))
            leave_line(calls, call);
        if (call->is_asleep)
            wake_if_rung(calls, call->wait.bell);
        wake_calls_until(calls, &calls->on_output, server->ring.written);
        watcher_wake(&calls->watcher);
    }
    pthread_mutex_unlock(&calls->mutex);
}
