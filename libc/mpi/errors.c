// Raising errors. Each of our error codes is a class.
#include "libc/internal/exit.h"
#include "libc/mpi/communicator.h"

const char *__lanec_mpi_error_text(int error) {
    if (__lanec_mpi_added_text && error > MPI_ERR_LASTCODE)
        return __lanec_mpi_added_text(error);
    switch (error) {
    case MPI_SUCCESS:
        return "no error";
#define TEXT_OF_CLASS(name, value, text)                                                           \
    case value:                                                                                    \
        return text;
        ERROR_CLASSES(TEXT_OF_CLASS)
    }
    return "unknown error";
}

void __lanec_mpi_fatal(const char *function, const char *cause) {
    char message[160]; // no function's name takes half of it
    int length = __lanec_mpi_copy_text(message, function, sizeof message / 2);
    length += __lanec_mpi_copy_text(message + length, ": ", sizeof ": ");
    __lanec_mpi_copy_text(message + length, cause, (int)sizeof message - length);
    __lanec_fatal(message);
}

// An error that has no communicator goes to MPI_COMM_SELF since MPI 4, and went to MPI_COMM_WORLD
// before. A program that expects the first has given it a handler.
int __lanec_mpi_raise(const char *function, MPI_Comm comm, int error) {
    if (!__lanec_mpi_comm_of(comm))
        comm = __lanec_mpi.self.handler == MPI_ERRORS_ARE_FATAL ? MPI_COMM_WORLD : MPI_COMM_SELF;
    MPI_Errhandler handler = __lanec_mpi_comm_of(comm)->handler;
    if (__lanec_mpi_call_handler && !is_predefined(handler))
        __lanec_mpi_call_handler(handler, comm, error);
    else if (handler != MPI_ERRORS_RETURN)
        __lanec_mpi_fatal(function, __lanec_mpi_error_text(error));
    return error;
}
