// The server's private state, and what its files offer each other.
#ifndef RPC_SERVER_SERVER_H
#define RPC_SERVER_SERVER_H

#include "rpc/server/ring_drain.h"
#include "rpc/server/service.h"
#include <pthread.h>
#include <stdatomic.h>

// The server's own record of a port. Nothing in it is read back from shared memory.
struct lanec_server_port {
    lanec_server *server;
    struct lanec_port_header *header;
    atomic_bool is_open;
    _Atomic uint32_t answered; // the outbox of the last turn that was handed back
    uint64_t lanes;
    uint16_t opcode;
    bool is_ours;
    bool is_unread; // the client's latest packets have not been received

    // A service call that waits on a thread of its own.
    bool has_worker;
    pthread_t worker;
    uint64_t unserved_lanes;
};

struct user_handler {
    lanec_port_handler *on_port;
    lanec_call_handler *on_call;
    size_t request_size, reply_size;
    void *user_data;
    bool was_reported;
};

struct lanec_server {
    struct lanec_device device;
    struct lanec_server_options options;
    struct lanec_client client;
    void *shared_memory, *device_memory;
    struct lanec_server_port *ports;
    void **area_states;
    _Atomic uint64_t counters[LANEC_HEAP_PEAK_BYTES + 1];

    // Recursive. It guards the next fields and the stream slot, and is held while a handler runs.
    pthread_mutex_t serving;
    struct ring_drain ring;
    struct user_handler *user_handlers;
    uint32_t latest_port;

    // Guards the outcome. `changed` tells of an ending, or of a stop.
    pthread_mutex_t state;
    pthread_cond_t changed;
    struct lanec_outcome outcome;
    atomic_bool has_ended;
    atomic_bool is_held; // it has ended, and nothing more is to be served
    atomic_bool is_stopping;
    bool has_thread;
    pthread_t thread;
};

static inline void server_count(lanec_server *server, enum lanec_counter counter, uint64_t amount) {
    atomic_fetch_add_explicit(&server->counters[counter], amount, memory_order_relaxed);
}

static inline uint32_t lanes_in(uint64_t lanes) {
    return (uint32_t)__builtin_popcountll(lanes);
}

static inline unsigned char *port_packet(const lanec_server_port *port, uint64_t lane) {
    return (unsigned char *)port->header + LANEC_PACKET_OFFSET(lane);
}

// ports.c
bool port_has_request(const lanec_server_port *port);
bool port_try_open(lanec_server_port *port);
lanec_status port_await(lanec_server_port *port);
void port_hand_back(lanec_server_port *port);

// service_calls.c and user_handlers.c: each serves an open port, and sees that it gets closed.
void serve_service_call(lanec_server_port *port);
void serve_user_opcode(lanec_server_port *port);
void cancel_workers(lanec_server *server);

// outcome.c
void server_end(lanec_server *server, enum lanec_ending ending, int exit_status,
                const char *message);
void server_set_unseen_write_error(lanec_server *server, int error);
void server_sleep(lanec_server *server, uint64_t nanoseconds);
uint64_t steady_nanoseconds(void);

// report.c
enum { DESCRIPTION_SIZE = 512 };
void trace_service_call(const struct service_call *call, uint64_t thread, const char *name,
                        int64_t result);

// serving.c
bool start_quiet_thread(pthread_t *thread, void *(*run)(void *), void *argument);
void wait_politely(lanec_server *server, uint64_t waited_nanoseconds);

#endif
