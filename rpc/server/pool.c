// A bounded set of threads that run calls.
#include "rpc/server/server.h"

#include <stdlib.h>

static void *work(void *argument) {
    struct worker *worker = argument;
    struct pool *pool = worker->pool;
    struct calls *calls = &pool->server->calls;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    pthread_mutex_lock(&calls->mutex);
    while (!calls->is_closing) {
        struct call *call = queue_pop(&pool->queue);
        if (!call) {
            pthread_cond_wait(&pool->has_work, &calls->mutex);
            continue;
        }
        pool->queued--, pool->idle--;
        call->worker = (uint32_t)(worker - pool->workers);
        pthread_mutex_unlock(&calls->mutex);
        if (!pool->server->is_held)
            pool->run(call);
        pthread_mutex_lock(&calls->mutex);
        pool->idle++;
    }
    pthread_mutex_unlock(&calls->mutex);
    return NULL;
}

static bool add_thread(struct pool *pool) {
    struct worker *worker = &pool->workers[pool->started];
    worker->pool = pool;
    if (!start_quiet_thread(&worker->thread, work, worker))
        return false;
    pool->started++, pool->idle++;
    return true;
}

void pool_free(struct pool *pool) {
    pthread_cond_destroy(&pool->has_work);
    free(pool);
}

// It starts with one thread, or else is NULL.
struct pool *pool_create(lanec_server *server, uint32_t limit, void (*run)(struct call *call)) {
    struct pool *pool = malloc(sizeof *pool);
    if (!pool)
        return NULL;
    pthread_mutex_lock(&server->calls.mutex);
    *pool =
        (struct pool){.server = server, .next = server->calls.pools, .limit = limit, .run = run};
    pthread_cond_init(&pool->has_work, NULL);
    bool has_thread = add_thread(pool);
    if (has_thread)
        server->calls.pools = pool;
    pthread_mutex_unlock(&server->calls.mutex);
    if (has_thread)
        return pool;
    pool_free(pool);
    return NULL;
}

// If no thread can be added, those that there are will get to it.
void pool_add(struct pool *pool, struct call *call) {
    INVARIANT(call->stage == CALL_WORKING);
    queue_push(&pool->queue, call);
    if (++pool->queued > pool->idle && pool->started < pool->limit &&
        !pool->server->calls.is_closing)
        add_thread(pool);
    pthread_cond_signal(&pool->has_work);
}

// Only a service's handler can be cancelled. A user's is waited for.
void pool_join(struct pool *pool) {
    pthread_mutex_lock(&pool->server->calls.mutex);
    bool is_busy = pool->idle < pool->started;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->server->calls.mutex);
    for (uint32_t i = 0; i < pool->started; i++) {
        if (is_busy)
            pthread_cancel(pool->workers[i].thread);
        pthread_join(pool->workers[i].thread, NULL);
    }
}
