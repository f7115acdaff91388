// The thread that writes stdout and stderr. It sleeps until a poll finds a record for it.
#include "rpc/server/server.h"

static void set_task(struct ring_drain *ring, enum writer_task task) {
    ring->task = task;
    pthread_cond_broadcast(&ring->changed);
}

static void *write_output(void *argument) {
    lanec_server *server = argument;
    struct ring_drain *ring = &server->ring;
    pthread_mutex_lock(&ring->mutex);
    for (enum writer_task task; (task = ring->task) != WRITER_ENDS;) {
        if (task == WRITER_IDLE) {
            pthread_cond_wait(&ring->changed, &ring->mutex);
            continue;
        }
        pthread_mutex_unlock(&ring->mutex);
        pthread_mutex_lock(&ring->reading);
        if (task == WRITER_DRAINS)
            ring_drain(server);
        else
            ring_drain_past_gaps(server);
        pthread_mutex_unlock(&ring->reading);
        pthread_mutex_lock(&ring->mutex);
        if (ring->task == task)
            set_task(ring, WRITER_IDLE);
    }
    pthread_mutex_unlock(&ring->mutex);
    return NULL;
}

bool writer_create(lanec_server *server) {
    server->ring.has_thread = start_quiet_thread(&server->ring.thread, write_output, server);
    return server->ring.has_thread;
}

bool writer_wake(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    if (ring->task != WRITER_IDLE || !ring_has_record(server))
        return false;
    pthread_mutex_lock(&ring->mutex);
    if (ring->task == WRITER_IDLE)
        set_task(ring, WRITER_DRAINS);
    pthread_mutex_unlock(&ring->mutex);
    return true;
}

void writer_await(lanec_server *server, uint64_t nanoseconds) {
    struct ring_drain *ring = &server->ring;
    struct timespec deadline = deadline_in(nanoseconds);
    pthread_mutex_lock(&ring->mutex);
    while (ring->task != WRITER_IDLE &&
           pthread_cond_clockwait(&ring->changed, &ring->mutex, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    pthread_mutex_unlock(&ring->mutex);
}

static void order(struct ring_drain *ring, enum writer_task task) {
    pthread_mutex_lock(&ring->mutex);
    set_task(ring, task);
    pthread_mutex_unlock(&ring->mutex);
}

void writer_finish(lanec_server *server) {
    order(&server->ring, WRITER_DRAINS_PAST_GAPS);
    writer_await(server, UINT64_MAX);
}

void writer_destroy(lanec_server *server) {
    order(&server->ring, WRITER_ENDS);
    pthread_join(server->ring.thread, NULL);
}
