// The operations that the device may still ask about, and the requests that wait for them.
#include "rpc/services/mpi.h"

static struct operation **link_of(struct mpi *mpi, uint64_t number) {
    const uint64_t scatter = 0x9e3779b97f4a7c15;
    struct operation **link = &mpi->buckets[(number * scatter >> 32) % BUCKET_COUNT];
    while (*link && (*link)->number != number)
        link = &(*link)->next_in_bucket;
    return link;
}

void remember_operation(struct mpi *mpi, struct operation *operation) {
    *link_of(mpi, operation->number) = operation;
    operation->is_known = true;
}

struct operation *find_operation(struct mpi *mpi, uint64_t number) {
    return *link_of(mpi, number);
}

bool has_ended(struct mpi *mpi, uint64_t number) {
    const struct operation *operation = find_operation(mpi, number);
    return operation ? operation->has_ended : number < mpi->first_unstarted;
}

void forget_operation(struct mpi *mpi, struct operation *operation) {
    *link_of(mpi, operation->number) = operation->next_in_bucket;
    operation->is_known = false;
    if (!operation->is_running)
        free_operation(operation);
}

// ---- Waiters ----

bool is_ready(const struct waiter *waiter) {
    uint32_t ended = 0;
    for (uint32_t i = 0; i < waiter->count && ended < waiter->needed; i++)
        ended += has_ended(waiter->mpi, waiter->numbers[i]);
    return ended >= waiter->needed && waiter->mpi->passes >= waiter->first_pass;
}

void wake_when_ready(struct waiter *waiter) {
    struct mpi *mpi = waiter->mpi;
    waiter->link = &mpi->waiters;
    if ((waiter->next = mpi->waiters))
        waiter->next->link = &waiter->next;
    mpi->waiters = waiter;
    mpi->busy_time = steady_nanoseconds();
    mpi->is_wanted = true;
    pthread_cond_signal(&mpi->has_work);
}

void stop_waiting(struct waiter *waiter) {
    if (!waiter->link)
        return;
    if ((*waiter->link = waiter->next))
        waiter->next->link = waiter->link;
    waiter->link = NULL;
}
