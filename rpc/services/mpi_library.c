// Loading the library that calls the host's MPI, and leaving it.
#include "rpc/services/mpi.h"

#include <dlfcn.h>
#include <signal.h>
#include <string.h>

enum { PAGE_SIZE = 4096 };

// An MPI catches signals as it loads and as it starts, but they are the loader's and the program's.
struct signal_actions {
    struct sigaction of[NSIG];
};

static void note_actions(struct signal_actions *actions) {
    memset(actions, 0, sizeof *actions);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &actions->of[number]);
}

static void restore_actions(const struct signal_actions *before) {
    struct signal_actions now;
    note_actions(&now);
    for (int number = 1; number < NSIG; number++)
        if (now.of[number].sa_handler != before->of[number].sa_handler)
            sigaction(number, &before->of[number], NULL);
}

static bool initialise(const struct mpi_library *library, struct mpi_work *work) {
    struct signal_actions actions;
    note_actions(&actions);
    bool is_over = library->advance(work, true);
    restore_actions(&actions);
    return is_over;
}

bool advance_work(struct mpi *mpi, struct mpi_work *work, bool may_block) {
    return work->command.call == CALL_INIT && may_block ? initialise(mpi->library, work)
                                                        : mpi->library->advance(work, may_block);
}

static bool allocate_memory(struct mpi *mpi) {
    const struct lanec_device *device = server_device(mpi->server);
    mpi->shared_memory = device->allocate_shared(
        device->context, PAGE_SIZE + PINNED_BYTES + SERVICE_PIECE_SIZE + sizeof *mpi->queue);
    if (!mpi->shared_memory)
        return false;
    mpi->pinned = (unsigned char *)mpi->shared_memory + -(uintptr_t)mpi->shared_memory % PAGE_SIZE;
    mpi->bounce = mpi->pinned + PINNED_BYTES;
    mpi->queue = (struct mpi_queue *)(mpi->bounce + SERVICE_PIECE_SIZE);
    mpi->queue->written = mpi->queue->taken = 0;
    return true;
}

const char *lanec_server_use_mpi(lanec_server *server, const char *path, uint32_t launched_ranks) {
    struct mpi *mpi = server_area_state(server, &mpi_area);
    if (mpi->library)
        return "the server has an MPI already";
    struct signal_actions actions;
    note_actions(&actions);
    void *handle = dlopen(path, RTLD_NOW | RTLD_GLOBAL); // for the parts that MPI loads itself
    restore_actions(&actions);
    const struct mpi_library *library = handle ? dlsym(handle, MPI_LIBRARY_SYMBOL) : NULL;
    if (!library)
        return dlerror();
    if (library->protocol_version != LANEC_PROTOCOL_VERSION)
        return "it is from another release of lanec";
    if (!allocate_memory(mpi))
        return "there is no pinned memory for its messages";
    library->expect(launched_ranks);
    mpi->library = library;
    return NULL;
}

// The lock is kept, so that nothing calls MPI again. A call that waits for other ranks may have it.
void lanec_server_leave_mpi(lanec_server *server, int exit_status) {
    struct mpi *mpi = server_area_state(server, &mpi_area);
    if (!mpi->has_thread)
        return;
    struct timespec deadline = deadline_in(SECOND);
    pthread_mutex_clocklock(&mpi->working, CLOCK_MONOTONIC, &deadline);
    mpi->library->leave(exit_status);
}
