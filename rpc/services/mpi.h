// What the files of the MPI area share.
#ifndef RPC_SERVICES_MPI_H
#define RPC_SERVICES_MPI_H

#include "rpc/server/service.h"
#include "rpc/services/mpi_library.h"
#include <stdatomic.h>

// A buffer's place in the pinned memory.
struct lease {
    size_t start, size;
    struct lease *next, **link; // in the order of their places; no link if it has none
};

// A command, from when it is read until both the library and the device are done with it.
struct operation {
    struct mpi_work work;
    uint64_t number;
    struct lease sent_lease, received_lease;
    struct operation *next_running, *next_in_bucket;
    bool has_left_library; // what it has received has yet to go by the engine
    bool is_running;
    bool has_ended;  // as the device sees it, which for a buffered send is early
    bool ends_early; // so that its outcome is not the library's
    bool is_known;   // by its number

    // How far replies have carried what it has received.
    uint32_t piece;
    uint64_t piece_start, piece_offset;
};

// The command that the queue is in the middle of.
struct reader {
    uint64_t taken;
    struct operation *operation;
    enum { AT_COMMAND, AT_SENT_PIECES, AT_RECEIVED_PIECES, AT_BYTES, AT_END } stage;
    uint32_t piece;
    uint64_t piece_start, done; // the second counts within the thing that is being read
};

// One request that waits.
struct waiter {
    struct mpi *mpi;
    struct service_bell bell;
    struct waiter *next, **link; // no link unless it is to be woken
    uint64_t first_pass;         // the count of passes before which it is not answered
    uint32_t needed, count;
    uint64_t numbers[];
};

enum { BUCKET_COUNT = 1024, PINNED_BYTES = 128 << 20 };

struct mpi {
    lanec_server *server;
    const struct mpi_library *library; // NULL until lanec_server_use_mpi
    void *shared_memory;
    struct mpi_queue *queue;
    unsigned char *bounce, *pinned; // a piece for what does not fit, and PINNED_BYTES
    bool has_engine;

    // Held for a pass, and so for every call of the library. It guards the next fields.
    pthread_mutex_t working;
    struct reader reader;
    struct operation *running, **running_end;
    uint64_t quickest_test;
    bool is_broken;

    // Taken inside that, and never held for long. It guards the rest, and operations' flags.
    pthread_mutex_t mutex;
    struct operation *buckets[BUCKET_COUNT];
    struct lease *leases;
    struct waiter *waiters;
    uint64_t first_unstarted; // no command of this number or above is known yet
    uint64_t passes;          // those that have left nothing undone
    pthread_cond_t has_work;
    bool is_wanted, is_stopping;
    atomic_bool has_thread;
    pthread_t thread;
    _Atomic uint64_t busy_time;
};

static inline uint64_t least_of(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

extern const struct service_area mpi_area;

// mpi_library.c: the library's `advance`, but that the loader's signals stay its own.
bool advance_work(struct mpi *mpi, struct mpi_work *work, bool may_block);

// mpi_queue.c. It needs `working`, and returns the next command once it is all there. The caller
// then takes it by accept_command.
struct operation *read_command(struct mpi *mpi);
void accept_command(struct mpi *mpi);

// mpi_buffers.c
bool make_room(struct mpi *mpi, struct mpi_buffer *buffer, struct lease *lease);
void free_operation(struct operation *operation); // needs the mutex
// Of the received piece that starts there.
uint64_t undelivered_size(const struct mpi_work *work, uint32_t index, uint64_t start);
// Each moves the pieces that go by the engine. Without `may_block` it returns false if there are
// any.
bool fetch_sent(struct mpi *mpi, struct mpi_work *work, bool may_block);
bool deliver_received(struct mpi *mpi, struct mpi_work *work, bool may_block);

// mpi_progress.c
bool start_progress(struct mpi *mpi);
void stop_progress(struct mpi *mpi);
// Makes passes on this thread for a moment, unless the waiter is ready sooner.
void hurry_for(struct waiter *waiter);

// mpi_operations.c. All need the mutex. A number that is void counts as ended, and has no
// operation.
void remember_operation(struct mpi *mpi, struct operation *operation);
struct operation *find_operation(struct mpi *mpi, uint64_t number);
bool has_ended(struct mpi *mpi, uint64_t number);
void forget_operation(struct mpi *mpi, struct operation *operation);
bool is_ready(const struct waiter *waiter);
void wake_when_ready(struct waiter *waiter);
void stop_waiting(struct waiter *waiter);

#endif
