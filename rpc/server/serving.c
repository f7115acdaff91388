// Finding work, and the thread that does so until it is stopped.
#include "rpc/server/server.h"

#include <lanec/gpu.h>
#include <signal.h>

enum {
    SPIN_NANOSECONDS = 50000,
    LONGEST_SLEEP_NANOSECONDS = 2000000,
    LINGER_SPINS = 40,
    LINGER_REQUESTS = 64,
};

void lanec_server_dispatch(lanec_server_port *port) {
    lanec_server *server = port->server;
    pthread_mutex_lock(&server->serving);
    if (port->opcode >= LANEC_USER_OPCODE)
        serve_user_opcode(port);
    else
        serve_service_call(port);
    pthread_mutex_unlock(&server->serving);
}

static bool serve_port(lanec_server *server, uint32_t index) {
    if (server->is_held || !port_try_open(&server->ports[index]))
        return false;
    server->latest_port = index;
    lanec_server_dispatch(&server->ports[index]);
    return true;
}

// Looks only at ports whose doorbell rang, so idle ports cost next to nothing.
static uint32_t answer_doorbells(lanec_server *server) {
    uint32_t served = 0, count = server->client.port_count;
    uint32_t *doorbell = server->client.doorbells;
    for (uint32_t first = 0; first < count; first += LANEC_PORTS_PER_DOORBELL, doorbell++) {
        if (!__atomic_load_n(doorbell, __ATOMIC_ACQUIRE))
            continue;
        __atomic_store_n(doorbell, 0, __ATOMIC_RELAXED);
        // Cleared before the outboxes are read: a request that we miss will ring again.
        atomic_thread_fence(memory_order_seq_cst);
        for (uint32_t i = first; i < count && i < first + LANEC_PORTS_PER_DOORBELL; i++)
            served += serve_port(server, i);
    }
    return served;
}

// A lone caller usually calls again at once, and its outbox changes before its doorbell does.
static void linger_on_latest_port(lanec_server *server) {
    uint32_t served = 0;
    for (uint32_t spins = 0; spins < LINGER_SPINS && served < LINGER_REQUESTS; spins++) {
        if (serve_port(server, server->latest_port)) {
            served++;
            spins = 0;
        }
        lanec_pause(0);
    }
}

struct work {
    bool output, requests;
};

static struct work poll_once(lanec_server *server) {
    pthread_mutex_lock(&server->serving);
    bool output = ring_drain(server);
    uint32_t served = serve_port(server, server->latest_port);
    served += answer_doorbells(server);
    if (served == 1)
        linger_on_latest_port(server);
    pthread_mutex_unlock(&server->serving);
    return (struct work){output, served != 0};
}

bool lanec_server_poll(lanec_server *server) {
    struct work work = poll_once(server);
    return work.output || work.requests;
}

// Spins, then sleeps for an eighth of the wait so far, which bounds the added delay. It never
// yields: on a busy machine that gives away whole time slices, while a sleeper is woken at once.
void wait_politely(lanec_server *server, uint64_t waited) {
    if (waited < SPIN_NANOSECONDS)
        lanec_pause(0);
    else
        server_sleep(server, waited / 8 < LONGEST_SLEEP_NANOSECONDS ? waited / 8
                                                                    : LONGEST_SLEEP_NANOSECONDS);
}

static void drain_for_good(lanec_server *server) {
    pthread_mutex_lock(&server->serving);
    ring_drain_past_gaps(server);
    pthread_mutex_unlock(&server->serving);
}

static void *serve_until_stopped(void *argument) {
    lanec_server *server = argument;
    uint64_t quiet_since = steady_nanoseconds();
    while (!server->is_stopping) {
        struct work work = poll_once(server);
        uint64_t now = steady_nanoseconds();
        if (work.requests)
            quiet_since = now;
        else if (!work.output)
            wait_politely(server, now - quiet_since);
        else if (now - quiet_since > SPIN_NANOSECONDS)
            // Nobody waits for output, so it earns no spinning: a short sleep gathers a batch.
            quiet_since = now - SPIN_NANOSECONDS;
    }
    drain_for_good(server);
    return NULL;
}

// Signals are the application's business, and a closed pipe must come as EPIPE.
bool start_quiet_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

lanec_status lanec_server_start(lanec_server *server) {
    if (!server)
        return LANEC_INVALID_ARGUMENT;
    if (server->has_thread)
        return LANEC_ALREADY_RUNNING;
    server->has_thread = start_quiet_thread(&server->thread, serve_until_stopped, server);
    return server->has_thread ? LANEC_OK : LANEC_OUT_OF_HOST_MEMORY;
}

void lanec_server_stop(lanec_server *server) {
    pthread_mutex_lock(&server->state);
    server->is_stopping = true;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->state);
    if (server->has_thread)
        pthread_join(server->thread, NULL);
    else
        drain_for_good(server);
    server->has_thread = false;
    server->is_stopping = false;
}
