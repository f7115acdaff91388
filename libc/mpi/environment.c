// What a program can ask of MPI itself, with no round trip.
#include "libc/internal/context.h"
#include "libc/mpi/communicator.h"
#include <lanec/version.h>
#include <stdlib.h>
#include <time.h>

int MPI_Initialized(int *has_started) {
    *has_started = __lanec_mpi.phase >= RUNNING;
    return MPI_SUCCESS;
}

int MPI_Finalized(int *has_finished) {
    *has_finished = __lanec_mpi.phase == FINISHED;
    return MPI_SUCCESS;
}

int MPI_Query_thread(int *level) {
    *level = __lanec_mpi.thread_level;
    return MPI_SUCCESS;
}

int MPI_Is_thread_main(int *is_main) {
    *is_main = own_identity() == __lanec_mpi.main_thread;
    return MPI_SUCCESS;
}

int MPI_Get_version(int *version, int *subversion) {
    *version = MPI_VERSION, *subversion = MPI_SUBVERSION;
    return MPI_SUCCESS;
}

int MPI_Get_library_version(char *text, int *length) {
    *length = __lanec_mpi_copy_text(text, "lanec " LANEC_VERSION, MPI_MAX_LIBRARY_VERSION_STRING);
    return MPI_SUCCESS;
}

static double in_seconds(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double MPI_Wtime(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return in_seconds(time);
}

double MPI_Wtick(void) {
    struct timespec tick = {0};
    clock_getres(CLOCK_MONOTONIC, &tick);
    return in_seconds(tick);
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *made) {
    (void)info;
    if (size < 0)
        return RAISE(MPI_COMM_NULL, MPI_ERR_ARG);
    *(void **)made = malloc(size ? (size_t)size : 1);
    return RAISE(MPI_COMM_NULL, *(void **)made ? MPI_SUCCESS : MPI_ERR_NO_MEM);
}

int MPI_Free_mem(void *block) {
    free(block);
    return MPI_SUCCESS;
}

// It is for a profiler to replace.
int MPI_Pcontrol(int level, ...) {
    (void)level;
    return MPI_SUCCESS;
}
