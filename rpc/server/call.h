// The server's record of one lane's request, and the threads that carry on with those that wait.
#ifndef RPC_SERVER_CALL_H
#define RPC_SERVER_CALL_H

#include "rpc/server/service.h"
#include <pthread.h>
#include <stdatomic.h>

enum call_stage { CALL_RECEIVING, CALL_WORKING, CALL_FINISHED };

// What the next try waits for.
struct wait {
    enum { FOR_WORKER, FOR_DESCRIPTOR, FOR_TIME, FOR_OUTPUT, FOR_TURN, FOR_BELL, FOR_USER } kind;
    int fd;
    short events;
    uint64_t until; // a time, or a ring position
    struct service_line *line;
    struct service_bell *bell;
    bool ends_if_interrupted;
};

struct description {
    char arguments[512], result[64];
};

// One thread at a time works on a call. It changes hands under the mutex of `struct calls`.
struct call {
    struct service_call visible; // first, so that a service's pointer leads back here
    const struct service *service;
    uint16_t opcode;
    uint64_t thread;
    uint64_t arguments[LANEC_ARGUMENT_WORDS];
    uint64_t output_ends[ALL_OUTPUT + 1];
    struct description *description; // NULL unless tracing
    int64_t result;
    bool is_admitted, has_begun;

    uint32_t ticket; // 0 for the request that ends the run

    // The rest is for a call that outlives its first trip.
    enum call_stage stage;
    bool awaits_news, has_users_answer;
    atomic_bool is_interrupted;
    bool is_in_line; // for the turn that its wait names
    bool is_asleep;  // until the bell that its wait names
    struct pool *user_threads;
    int64_t users_result;
    uint64_t started;
    struct wait wait;
    struct service_line *turn;
    struct call *next;                           // in the queue that it is in
    struct call *older, *newer;                  // among all such calls
    unsigned char *input_buffer, *output_buffer; // ours
    size_t received, delivered;
    unsigned char *device_input, *device_output; // for the copy engine
    uint32_t worker;                             // the one that is running it
};

// A call on the stack, which is as far as most get.
struct new_call {
    struct call call;
    struct description description;
};

// Each has two channels of the copy engine, and the one that is left serves no call.
enum { WORKER_LIMIT = LANEC_COPY_CHANNELS / 2, USER_THREAD_LIMIT = 16 };

// Threads that run a queue of calls. One is added whenever all are busy, up to the limit.
struct pool {
    lanec_server *server;
    struct pool *next; // of the server's
    void (*run)(struct call *call);
    uint32_t limit, started, idle, queued;
    struct call_queue queue;
    pthread_cond_t has_work;
    struct worker {
        struct pool *pool;
        pthread_t thread;
    } workers[USER_THREAD_LIMIT];
};

// One thread that waits for every descriptor and time.
struct watcher {
    struct call_queue on_descriptors, on_time;
    uint64_t next_look; // when it wakes by itself
    int wake_fd;
    bool has_thread;
    pthread_t thread;
};

struct calls {
    pthread_mutex_t mutex; // guards all of this, and every call's stage
    bool is_closing;
    struct call *newest;
    struct pool *pools, *workers;
    struct watcher watcher;
    struct call_queue on_output;
    _Atomic uint64_t news_count;

    struct ticket {
        struct call *call;
        uint32_t next_free;
    } *tickets; // ticket 0 is never used
    uint32_t ticket_count, first_free_ticket;
};

static inline struct call *call_of(struct service_call *visible) {
    return (struct call *)visible;
}

static inline void queue_push(struct call_queue *queue, struct call *call) {
    call->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = call;
    queue->last = call;
}

static inline struct call *queue_pop(struct call_queue *queue) {
    struct call *call = queue->first;
    if (call)
        queue->first = call->next;
    return call;
}

// Of a call that is put aside, or is about to be.
static inline bool must_wake(const struct call *call) {
    return call->wait.ends_if_interrupted && call->is_interrupted;
}

// calls.c
bool calls_create(lanec_server *server);
void calls_destroy(lanec_server *server);
// Fills in what all calls of the opcode have in common, or reports it. Needs the services lock.
bool call_find_service(lanec_server *server, uint16_t opcode, struct call *pattern);
struct call *call_begin(struct new_call *place, const struct call *pattern,
                        const uint64_t *arguments);
// Runs the handler once, and returns whether the call is done.
bool call_try(struct call *call);
// Returns a lasting copy of a call on the stack, or NULL for lack of memory.
struct call *call_keep(const struct call *call, bool needs_ticket);
// Takes a lasting call on from its last try. It may be gone on return, unless it has a ticket.
void call_proceed(struct call *call, bool is_done);
bool call_make_output(struct call *call);
void call_clean_up(struct call *call);
void call_free(struct call *call);

struct call *call_with_ticket(const struct calls *calls, uint64_t ticket); // needs the mutex

// waits.c. All but the last need the mutex.
void call_park(struct call *call);
void call_end_turn(struct call *call);
void wake_calls_until(struct calls *calls, struct call_queue *queue, uint64_t reached);
void wake_output_waiters(lanec_server *server);

// pool.c
struct pool *pool_create(lanec_server *server, uint32_t limit, void (*run)(struct call *call));
void pool_add(struct pool *pool, struct call *call); // needs the mutex
void pool_join(struct pool *pool);
void pool_free(struct pool *pool);

// watcher.c
bool watcher_create(lanec_server *server);
void watcher_add(struct watcher *watcher, struct call *call); // needs the mutex
void watcher_wake(const struct watcher *watcher);
void watcher_destroy(struct watcher *watcher);

// user_requests.c
extern const struct service user_request_service;
struct pool *threads_for_opcode(lanec_server *server, uint16_t opcode); // needs the services lock

// copy_engine.c: whether the engine may copy to and from that range. Needs the services lock.
bool engine_reaches(lanec_server *server, uint64_t address, size_t size);

// ending_request.c
void answer_ending(lanec_server *server);

// report.c
void trace_call(struct call *call);

#endif
