// One command to the host, from its making to its end. A request is a pointer to one.
#ifndef LIBC_MPI_OPERATION_H
#define LIBC_MPI_OPERATION_H

#include "libc/mpi/datatype.h"

struct side {
    uint32_t count;
    struct piece only, *several;
};

static inline const struct piece *pieces_of(const struct side *side) {
    return side->several ? side->several : &side->only;
}

enum operation_state { INACTIVE, PENDING, ENDED };

struct MPI_ABI_Request {
    struct mpi_command command;
    struct side sent, received;
    MPI_Comm comm;
    struct fold *fold; // if an operation of the program's is to reduce what comes
    uint8_t state;
    bool is_persistent;
    bool has_no_peer;
    uint64_t number;
    uint64_t reply_size; // the most that its parts can take
    struct mpi_outcome outcome;
    struct MPI_ABI_Request *next_orphan;
};

static inline bool is_pending(MPI_Request request) {
    return !is_predefined(request) && request->state == PENDING;
}

// ---- operation.c ----

// Lets go of all that it holds, which may be nothing yet.
void __lanec_mpi_clear(MPI_Request operation);
// The first may give NULL. The second clears it too.
MPI_Request __lanec_mpi_new_request(void);
void __lanec_mpi_free_request(MPI_Request request);

// ---- queue.c ----

// Returns 0 or a negative errno.
int64_t __lanec_mpi_open_queue(void);
// Sends the command on its way, with no round trip.
void __lanec_mpi_post(MPI_Request operation);
void __lanec_mpi_post_about(enum mpi_call call, MPI_Request target);

// ---- awaiting.c ----

// Returns once that many of those that are pending have ended, and takes in any others that have.
// With 0 it only looks.
void __lanec_mpi_await_only(const MPI_Request *requests, int count, int needed);
// The same, and then it tends the orphans.
void __lanec_mpi_await(const MPI_Request *requests, int count, int needed);
// Posts and awaits it, and returns its error.
int __lanec_mpi_run(MPI_Request operation);
// The same for a command that sends and receives plain bytes.
int __lanec_mpi_ask(struct mpi_command command, const void *input, size_t input_size, void *output,
                    size_t output_size);

// ---- transfers.c ----

// A buffer as the program gives it. Where an array is NULL, the field before it stands for all the
// shares; and with no offsets they follow one another.
struct buffer {
    const void *base;
    int64_t count;
    const int *counts;
    MPI_Datatype type;
    const MPI_Datatype *types;
    const int *offsets; // in bytes if there are types, and otherwise in extents
    const MPI_Aint *far_offsets;
};

struct transfer {
    const char *function;
    enum mpi_call call;
    MPI_Comm comm;
    int peer, tag;
    MPI_Op op;
    uint32_t message;
    struct buffer sent, received;
};

// Returns an error class. The operation must be cleared in either case.
int __lanec_mpi_prepare(MPI_Request operation, struct transfer *transfer);
// Each raises its error, and returns it.
int __lanec_mpi_transfer(struct transfer *transfer, MPI_Status *status);
int __lanec_mpi_start_transfer(struct transfer *transfer, bool is_persistent, MPI_Request *request);

// ---- messages.c ----

// Whether the attached buffer would hold it, if it is a buffered send. Returns an error class.
int __lanec_mpi_check_buffered(MPI_Request operation);

// ---- requests.c ----

// It leaves MPI_ERROR alone.
void __lanec_mpi_fill_status(MPI_Status *status, const struct mpi_outcome *outcome);
// Looks at the pending receives whose requests the program has freed. A later message tells it that
// their data has come.
OPTIONAL void __lanec_mpi_tend_orphans(void);

// ---- reductions.c ----

// Turns a reduction into the transfer that brings a rank all the operands for its result.
OPTIONAL int __lanec_mpi_plan_fold(MPI_Request operation, struct transfer *transfer);
OPTIONAL void __lanec_mpi_fold(const struct fold *fold);
OPTIONAL void __lanec_mpi_free_fold(struct fold *fold);

#endif
