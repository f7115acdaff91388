// MPI's start and end, and what the server sees of this library.
#include "rpc/mpi/library.h"

#include <lanec/protocol.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LEAVING_MILLISECONDS = 2000, DRAINING_MILLISECONDS = 1000, LEAST_LARGEST_TAG = 32767 };

struct mpi_world world;

static enum { NOT_STARTED, RUNNING, FINISHED } phase;
static uint32_t launched_ranks;

// For the barrier before MPI_Finalize, which would spin until the last rank came.
static MPI_Comm leaving;
static MPI_Request last_barrier;
static bool is_leaving;

static void expect(uint32_t ranks) {
    launched_ranks = ranks;
}

static bool refuse(struct mpi_work *work, const char *complaint) {
    work->complaint = complaint;
    return end_work(work, WIRE_ERR_OTHER);
}

static const char *complain_of_launcher(void) {
    static char complaint[384], version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    for (char *tab; (tab = strchr(version, '\t'));)
        *tab = ' ';
    snprintf(complaint, sizeof complaint,
             "the launcher started several ranks, but the MPI in use (%.*s) sees only "
             "one; use that MPI's own launcher, or run lanec-mpi-setup with the launcher's mpicc",
             (int)strcspn(version, ",\n"), version);
    return complaint;
}

static bool initialise(struct mpi_work *work) {
    if (phase != NOT_STARTED || work->received.size != sizeof world)
        return end_work(work, WIRE_ERR_OTHER);
    bool wants_all = work->command.tag >= WIRE_THREAD_MULTIPLE;
    int level, has_tag = 0, *tag;
    phase = FINISHED;
    if (MPI_Init_thread(NULL, NULL, wants_all ? MPI_THREAD_MULTIPLE : MPI_THREAD_SERIALIZED,
                        &level))
        return refuse(work, "the host's MPI did not start");
    set_up_objects();
    world.facts = find_object(A_COMM, WIRE_COMM_WORLD)->facts;
    if (world.facts.size == 1 && launched_ranks > 1) {
        MPI_Finalize();
        return refuse(work, complain_of_launcher());
    }
    if (level < MPI_THREAD_SERIALIZED)
        return refuse(work, "the host's MPI lacks MPI_THREAD_SERIALIZED; build it with threads");
    world.thread_level =
        wants_all && level == MPI_THREAD_MULTIPLE ? WIRE_THREAD_MULTIPLE : WIRE_THREAD_SERIALIZED;
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, (void *)&tag, &has_tag);
    world.largest_tag = has_tag ? *tag : LEAST_LARGEST_TAG;
    if (MPI_Comm_dup(MPI_COMM_WORLD, &leaving))
        return refuse(work, "the host's MPI cannot reach the other ranks");
    phase = RUNNING;
    memcpy(work->received.bytes, &world, sizeof world);
    work->outcome.size = sizeof world;
    return true;
}

// Finalises once every rank has come this far, and returns whether it has.
static bool try_to_finalise(void) {
    if (!is_leaving && !(is_leaving = MPI_Ibarrier(leaving, &last_barrier) == MPI_SUCCESS))
        return false;
    int has_met = 0;
    if (MPI_Test(&last_barrier, &has_met, MPI_STATUS_IGNORE) || !has_met || has_forwarded_calls())
        return false;
    phase = FINISHED;
    MPI_Comm_free(&leaving);
    MPI_Finalize();
    return true;
}

static bool advance(struct mpi_work *work, bool may_block) {
    enum mpi_call call = work->command.call;
    if (call == CALL_INIT)
        return may_block && initialise(work);
    if (phase != RUNNING)
        return end_work(work, WIRE_ERR_OTHER);
    switch (call) {
    case CALL_FINALIZE:
        return may_block && try_to_finalise();
    case CALL_PROBE:
        return advance_probe(work);
    case CALL_REDUCE_LOCAL:
        return reduce_locally(work);
    default:
        return (int)call < TRANSFER_COUNT ? advance_transfer(work)
                                          : advance_forwarded(work, may_block);
    }
}

static void sleep_a_millisecond(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static bool has_unread_output(int fd) {
    struct stat file;
    int count = 0;
    return !fstat(fd, &file) && S_ISFIFO(file.st_mode) && !ioctl(fd, FIONREAD, &count) && count;
}

// A program whose ranks all just return has only left out MPI_Finalize. Otherwise the job is ended,
// but first the launcher must have this rank's output, as it may read no more afterwards.
static void leave(int status) {
    if (phase != RUNNING)
        return;
    for (int waited = 0; !status && waited < LEAVING_MILLISECONDS; waited++) {
        if (try_to_finalise())
            return;
        sleep_a_millisecond();
    }
    if (world.facts.size == 1)
        return;
    for (int waited = 0; waited < DRAINING_MILLISECONDS &&
                         (has_unread_output(STDOUT_FILENO) || has_unread_output(STDERR_FILENO));
         waited++)
        sleep_a_millisecond();
    MPI_Abort(MPI_COMM_WORLD, status);
}

__attribute__((visibility("default")))
const struct mpi_library lanec_mpi_library = {LANEC_PROTOCOL_VERSION, expect, advance, leave};
