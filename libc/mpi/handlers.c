// Choosing a communicator's error handler, and making one.
#include "libc/internal/lock.h"
#include "libc/mpi/communicator.h"
#include <stdlib.h>

CALLS_THE_PROGRAM;

// There is one for each function, and it is never freed, so nobody need count its uses.
struct MPI_ABI_Errhandler {
    MPI_Comm_errhandler_function *function;
    struct MPI_ABI_Errhandler *next;
};

void __lanec_mpi_call_handler(MPI_Errhandler handler, MPI_Comm comm, int error) {
    handler->function(&comm, &error);
}

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *made) {
    static MPI_Errhandler handlers;
    BRING_IN(__lanec_mpi_call_handler);
    MPI_Errhandler fresh = function ? malloc(sizeof *fresh) : NULL, handler = NULL;
    if (!fresh)
        return RAISE(MPI_COMM_NULL, function ? MPI_ERR_NO_MEM : MPI_ERR_ARG);
    WITH_LOCK(&__lanec_mpi.lock) {
        for (handler = handlers; handler && handler->function != function;)
            handler = handler->next;
        if (!handler) {
            *fresh = (struct MPI_ABI_Errhandler){function, handlers};
            handler = handlers = fresh;
        }
    }
    if (handler != fresh)
        free(fresh);
    *made = handler;
    return MPI_SUCCESS;
}

static bool is_handler(MPI_Errhandler handler) {
    return !is_predefined(handler) || handler == MPI_ERRORS_ARE_FATAL ||
           handler == MPI_ERRORS_ABORT || handler == MPI_ERRORS_RETURN;
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
    if (!__lanec_mpi_comm_of(comm) || !is_handler(handler))
        return RAISE(comm, __lanec_mpi_comm_of(comm) ? MPI_ERR_ARG : MPI_ERR_COMM);
    __lanec_mpi_comm_of(comm)->handler = handler;
    return MPI_SUCCESS;
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *handler) {
    if (!__lanec_mpi_comm_of(comm))
        return RAISE(comm, MPI_ERR_COMM);
    *handler = __lanec_mpi_comm_of(comm)->handler;
    return MPI_SUCCESS;
}

int MPI_Comm_call_errhandler(MPI_Comm comm, int error) {
    if (!__lanec_mpi_comm_of(comm))
        return RAISE(comm, MPI_ERR_COMM);
    __lanec_mpi_raise(__func__, comm, error);
    return MPI_SUCCESS;
}

int MPI_Errhandler_free(MPI_Errhandler *handler) {
    if (!is_handler(*handler))
        return RAISE(MPI_COMM_NULL, MPI_ERR_ARG);
    *handler = MPI_ERRHANDLER_NULL;
    return MPI_SUCCESS;
}
