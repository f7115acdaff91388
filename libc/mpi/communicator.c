// What the device knows of a communicator without asking the host.
#include "libc/mpi/communicator.h"

#include "libc/internal/lock.h"
#include <stdlib.h>

#define AGREES(name, ...) _Static_assert(MPI_##name == WIRE_##name, "the standard ABI's value");
SPECIAL_NUMBERS(AGREES)
ERROR_CLASSES(AGREES)

struct mpi_state __lanec_mpi = {
    .last_error = MPI_ERR_LASTCODE,
    .world = {.handler = MPI_ERRORS_ARE_FATAL, .name = "MPI_COMM_WORLD"},
    .self = {.facts = {.handle = WIRE_COMM_SELF, .size = 1, .dimensions = NO_GRID},
             .handler = MPI_ERRORS_ARE_FATAL,
             .name = "MPI_COMM_SELF"},
};

struct MPI_ABI_Comm *__lanec_mpi_comm_of(MPI_Comm handle) {
    return handle == MPI_COMM_WORLD  ? &__lanec_mpi.world
           : handle == MPI_COMM_SELF ? &__lanec_mpi.self
           : is_predefined(handle)   ? NULL
                                     : handle;
}

void __lanec_mpi_require_running(const char *function) {
    if (__lanec_mpi.phase != RUNNING)
        __lanec_mpi_fatal(function, __lanec_mpi.phase == FINISHED ? "called after MPI_Finalize"
                                                                  : "called before MPI_Init");
}

uint32_t __lanec_mpi_add_references(uint32_t *references, int change) {
    uint32_t count = 0;
    WITH_LOCK(&__lanec_mpi.lock)
        count = *references += (uint32_t)change;
    return count;
}

void __lanec_mpi_hold_comm(MPI_Comm comm) {
    if (!is_predefined(comm))
        __lanec_mpi_add_references(&comm->references, 1);
}

void __lanec_mpi_drop_comm(MPI_Comm comm) {
    if (!is_predefined(comm) && !__lanec_mpi_add_references(&comm->references, -1))
        free(comm);
}

// NULL once the error has been raised.
static struct MPI_ABI_Comm *find(const char *function, MPI_Comm handle) {
    __lanec_mpi_require_running(function);
    struct MPI_ABI_Comm *comm = __lanec_mpi_comm_of(handle);
    raise_in(function, handle, comm ? MPI_SUCCESS : MPI_ERR_COMM);
    return comm;
}

int MPI_Comm_rank(MPI_Comm handle, int *rank) {
    const struct MPI_ABI_Comm *comm = find(__func__, handle);
    if (!comm)
        return MPI_ERR_COMM;
    *rank = comm->facts.rank;
    return MPI_SUCCESS;
}

int MPI_Comm_size(MPI_Comm handle, int *size) {
    const struct MPI_ABI_Comm *comm = find(__func__, handle);
    if (!comm)
        return MPI_ERR_COMM;
    *size = comm->facts.size;
    return MPI_SUCCESS;
}

int MPI_Comm_test_inter(MPI_Comm handle, int *is_inter) {
    const struct MPI_ABI_Comm *comm = find(__func__, handle);
    if (!comm)
        return MPI_ERR_COMM;
    *is_inter = comm->facts.remote_size > 0;
    return MPI_SUCCESS;
}

int MPI_Comm_remote_size(MPI_Comm handle, int *size) {
    const struct MPI_ABI_Comm *comm = __lanec_mpi_comm_of(handle);
    if (!comm || !comm->facts.remote_size)
        return RAISE(handle, MPI_ERR_COMM);
    *size = comm->facts.remote_size;
    return MPI_SUCCESS;
}

int MPI_Comm_set_name(MPI_Comm handle, const char *name) {
    struct MPI_ABI_Comm *comm = find(__func__, handle);
    if (!comm)
        return MPI_ERR_COMM;
    __lanec_mpi_copy_text(comm->name, name, MPI_MAX_OBJECT_NAME);
    return MPI_SUCCESS;
}

int MPI_Comm_get_name(MPI_Comm handle, char *name, int *length) {
    const struct MPI_ABI_Comm *comm = find(__func__, handle);
    if (!comm)
        return MPI_ERR_COMM;
    *length = __lanec_mpi_copy_text(name, comm->name, MPI_MAX_OBJECT_NAME);
    return MPI_SUCCESS;
}

int __lanec_mpi_copy_text(char *to, const char *text, int room) {
    int length = 0;
    for (; length < room - 1 && text[length]; length++)
        to[length] = text[length];
    to[length] = '\0';
    return length;
}
