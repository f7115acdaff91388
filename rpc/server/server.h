// The server's private state, and what its files offer each other.
//
// Locks are taken in this order: serving, services or ring.reading, an area's own, calls.mutex,
// ring.mutex, state.
#ifndef RPC_SERVER_SERVER_H
#define RPC_SERVER_SERVER_H

#include "rpc/server/call.h"
#include "rpc/server/ring_drain.h"
#include <assert.h>
#include <stdatomic.h>

// Of the server's own state, never of what the device sent. Only the checked build tests it.
#ifdef LANEC_CHECKED
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(false && (condition)))
#endif

enum { STATUS_CORRUPTED = 139 };

// The server's own record of a port. Nothing in it is read back from shared memory.
struct lanec_server_port {
    lanec_server *server;
    struct lanec_port_header *header;
    atomic_bool is_open;
    _Atomic uint32_t answered; // the outbox of the last turn that was handed back
    uint64_t lanes, ring_position;
    uint16_t opcode;
    bool holds_requests; // as opposed to an exchange that a user's handler conducts
    bool is_ours;
    bool is_unread; // the client's latest packets have not been received
};

struct user_handler {
    lanec_port_handler *on_port;
    lanec_call_handler *on_call;
    lanec_request_handler *on_request;
    struct pool *threads; // for on_request, from its first use on
    size_t request_size, reply_size;
    void *user_data;
    bool was_reported;
};

// A thread that serves libc while a user's handler keeps the serving thread.
struct standby {
    _Atomic uint64_t handler_steps; // odd while a handler runs
    atomic_bool is_closing;
    bool has_thread;
    pthread_t thread;
};

struct copy_engine {
    struct lanec_copy_engine callbacks;
    enum { ENGINE_ABSENT, ENGINE_UNTRIED, ENGINE_WORKS } state;
    unsigned char *staging;        // pinned: a piece for each channel
    pthread_mutex_t spare_channel; // nothing is taken inside
};

struct lanec_server {
    struct lanec_device device;
    struct lanec_server_options options;
    struct lanec_client client;
    void *shared_memory, *device_memory;
    struct lanec_server_port *ports;
    void **area_states;
    bool has_instances;
    _Atomic uint64_t counters[LANEC_TRANSFERS_BY_WINDOW + 1];
    _Atomic uint32_t latest_port;
    struct ring_drain ring;
    struct calls calls;

    // Recursive. It guards the standby's start and the stream slot, and is held while a user's port
    // or call handler runs.
    pthread_mutex_t serving;
    struct standby standby;

    // Held for a request's first try, and guards the next fields.
    pthread_mutex_t services;
    struct user_handler *user_handlers; // changed only under both locks
    struct copy_engine engine;
    atomic_bool has_taken_ending;
    _Atomic uint64_t attention_time; // or 0

    // Guards the outcome. `changed` tells of an ending, or of a stop.
    pthread_mutex_t state;
    pthread_cond_t changed;
    struct lanec_outcome outcome;
    atomic_bool has_ended;
    atomic_bool is_held;       // it has ended, and nothing more is to be served
    atomic_bool was_cut_short; // with no wait for the output before it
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

static inline size_t smaller(size_t one, size_t other) {
    return one < other ? one : other;
}

// ports.c
bool port_try_open(lanec_server_port *port);
void port_put_back(lanec_server_port *port); // closes it, and leaves its turn for later
lanec_status port_await(lanec_server_port *port);
void port_hand_back(lanec_server_port *port);

// requests.c and user_handlers.c: each serves an open port, and sees that it gets closed.
void serve_requests(lanec_server_port *port);
void serve_user_opcode(lanec_server_port *port);

// ending_request.c: returns whether there was one.
bool take_ending_request(lanec_server *server);

// user_handlers.c. The last needs the services lock, and reports an opcode that it refuses.
lanec_status set_user_handler(lanec_server *server, uint16_t opcode, struct user_handler handler);
struct user_handler get_user_handler(lanec_server *server, uint16_t opcode);
bool has_request_handler(lanec_server *server, uint16_t opcode);

// outcome.c
void server_end(lanec_server *server, enum lanec_ending ending, int exit_status,
                const char *message);
void server_set_unseen_write_error(lanec_server *server, int error);
void server_sleep(lanec_server *server, uint64_t nanoseconds);

// threads.c
struct timespec timespec_of(uint64_t nanoseconds);

// serving.c
bool serve_requests_only(lanec_server *server);
bool serve_output_here(lanec_server *server);
void join_serving_thread(lanec_server *server);
void wait_politely(lanec_server *server, uint64_t waited_nanoseconds);

// standby.c. The first needs the serving lock.
bool standby_start(lanec_server *server);
void standby_stop(lanec_server *server);

#endif
