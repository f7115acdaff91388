// MPI's start and end.
#include "libc/internal/context.h"
#include "libc/internal/exit.h"
#include "libc/mpi/operation.h"
#include <stdlib.h>

enum { STATUS_NOT_STARTED = 125 };

// By this a loader knows to bring the host's side; see LANEC_USES_MPI in <lanec/server.h>.
__attribute__((visibility("protected"))) const uint32_t lanec_uses_mpi = 1;

// The link step knows it by name.
__attribute__((noinline)) int MPI_Init_thread(int *argc, char ***argv, int wanted, int *provided) {
    (void)argc, (void)argv;
    if (lanec_compare_swap32(&__lanec_mpi.phase, NOT_STARTED, STARTING) != NOT_STARTED)
        __lanec_mpi_fatal("MPI_Init", others_run_main()
                                          ? "every thread of this grid runs main, and a rank can "
                                            "start only once; run one thread, and use OpenMP"
                                          : "called twice");
    if (__lanec_mpi_open_queue() < 0)
        __lanec_mpi_fatal("MPI_Init", "this host serves no MPI; run the program with lanec-run");
    struct mpi_world world;
    if (__lanec_mpi_ask((struct mpi_command){.call = CALL_INIT, .tag = wanted}, NULL, 0, &world,
                        sizeof world))
        _Exit(STATUS_NOT_STARTED); // the host has said why
    __lanec_mpi.world.facts = world.facts;
    __lanec_mpi.largest_tag = world.largest_tag;
    __lanec_mpi.thread_level = *provided =
        wanted < world.thread_level ? wanted : world.thread_level;
    __lanec_mpi.main_thread = own_identity();
    __lanec_mpi.phase = RUNNING;
    return MPI_SUCCESS;
}

int MPI_Init(int *argc, char ***argv) {
    return MPI_Init_thread(argc, argv, MPI_THREAD_SINGLE, &(int){0});
}

int MPI_Finalize(void) {
    __lanec_mpi_require_running(__func__);
    int error = MPI_SUCCESS;
    if (__lanec_mpi_delete_attributes && !(error = __lanec_mpi_delete_attributes(MPI_COMM_SELF)))
        error = __lanec_mpi_delete_attributes(MPI_COMM_WORLD);
    if (!error)
        error = __lanec_mpi_ask((struct mpi_command){.call = CALL_FINALIZE}, NULL, 0, NULL, 0);
    if (!error)
        __lanec_mpi.phase = FINISHED;
    return RAISE(MPI_COMM_WORLD, error);
}

// Any ending before MPI_Finalize ends the job, once the host has written this rank's output.
int MPI_Abort(MPI_Comm comm, int status) {
    (void)comm;
    if (__lanec_flush_streams_at_exit)
        __lanec_flush_streams_at_exit();
    _Exit(status);
}
