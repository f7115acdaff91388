// Communicators, and the errors that are raised on them.
#ifndef LIBC_MPI_COMMUNICATOR_H
#define LIBC_MPI_COMMUNICATOR_H

#include "libc/internal/link_step/parts.h"
#include "rpc/wire/mpi.h"
#include <mpi.h>

// Any other handle points to its object, unless that is the host's.
static inline bool is_predefined(const void *handle) {
    return (uintptr_t)handle < FIRST_MADE_HANDLE;
}

struct MPI_ABI_Comm {
    struct mpi_comm_facts facts;
    uint32_t references; // the program's handle, and each request
    MPI_Errhandler handler;
    struct attribute *attributes;
    char name[MPI_MAX_OBJECT_NAME];
};

enum mpi_phase { NOT_STARTED, STARTING, RUNNING, FINISHED };

struct mpi_state {
    uint32_t phase;
    uint32_t lock; // for counts of references and for lists, with nothing taken inside
    int thread_level, largest_tag, last_error;
    uint64_t main_thread;
    struct MPI_ABI_Comm world, self;
};

extern struct mpi_state __lanec_mpi;

// NULL for a handle that is no communicator's.
__attribute__((const)) struct MPI_ABI_Comm *__lanec_mpi_comm_of(MPI_Comm handle);

// Ends the run outside MPI_Init and MPI_Finalize.
void __lanec_mpi_require_running(const char *function);

// Returns the new count.
uint32_t __lanec_mpi_add_references(uint32_t *references, int change);
void __lanec_mpi_hold_comm(MPI_Comm comm);
void __lanec_mpi_drop_comm(MPI_Comm comm);

// Each returns the error of a function of the program's.
OPTIONAL int __lanec_mpi_copy_attributes(MPI_Comm from, MPI_Comm to);
OPTIONAL int __lanec_mpi_delete_attributes(MPI_Comm comm);

const char *__lanec_mpi_error_text(int error);
OPTIONAL const char *__lanec_mpi_added_text(int error); // for a code of the program's
_Noreturn void __lanec_mpi_fatal(const char *function, const char *cause);
int __lanec_mpi_raise(const char *function, MPI_Comm comm, int error);
OPTIONAL void __lanec_mpi_call_handler(MPI_Errhandler handler, MPI_Comm comm, int error);

// Gives an error to the communicator's handler, and returns it. The handle may be MPI_COMM_NULL.
static inline int raise_in(const char *function, MPI_Comm comm, int error) {
    return error ? __lanec_mpi_raise(function, comm, error) : MPI_SUCCESS;
}

#define RAISE(comm, error) raise_in(__func__, comm, error)

// Copies as much as fits, and returns that length.
int __lanec_mpi_copy_text(char *to, const char *text, int room);

#endif
