// Error handlers, and the error codes that a program adds.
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

// ---- Codes ----

static struct added_code {
    int code, class;
    struct added_code *next;
    char text[MPI_MAX_ERROR_STRING];
} *added_codes;

static struct added_code *find_added(int code) {
    struct added_code *added = NULL;
    WITH_LOCK(&__lanec_mpi.lock)
        for (added = added_codes; added && added->code != code;)
            added = added->next;
    return added;
}

const char *__lanec_mpi_added_text(int error) {
    const struct added_code *added = find_added(error);
    return added ? added->text : "unknown error";
}

// MPI_UNDEFINED makes it a class of its own.
int MPI_Add_error_code(int class, int *code) {
    BRING_IN(__lanec_mpi_added_text);
    struct added_code *added = calloc(1, sizeof *added);
    if (!added)
        return RAISE(MPI_COMM_NULL, MPI_ERR_NO_MEM);
    WITH_LOCK(&__lanec_mpi.lock) {
        added->code = ++__lanec_mpi.last_error;
        added->class = class == MPI_UNDEFINED ? added->code : class;
        added->next = added_codes, added_codes = added;
    }
    *code = added->code;
    return MPI_SUCCESS;
}

int MPI_Add_error_class(int *class) {
    return MPI_Add_error_code(MPI_UNDEFINED, class);
}

int MPI_Add_error_string(int code, const char *text) {
    struct added_code *added = find_added(code);
    if (!added)
        return RAISE(MPI_COMM_NULL, MPI_ERR_ARG);
    __lanec_mpi_copy_text(added->text, text, MPI_MAX_ERROR_STRING);
    return MPI_SUCCESS;
}

int MPI_Error_class(int error, int *class) {
    const struct added_code *added = error > MPI_ERR_LASTCODE ? find_added(error) : NULL;
    if (error < 0 || (error > MPI_ERR_LASTCODE && !added))
        return RAISE(MPI_COMM_NULL, MPI_ERR_ARG);
    *class = added ? added->class : error;
    return MPI_SUCCESS;
}

int MPI_Error_string(int error, char *text, int *length) {
    *length = __lanec_mpi_copy_text(text, __lanec_mpi_error_text(error), MPI_MAX_ERROR_STRING);
    return MPI_SUCCESS;
}
