#include "libc/threads/c11.h"

void call_once(once_flag *once, void (*function)(void)) {
    pthread_once(once, function);
}

int mtx_init(mtx_t *mutex, int type) {
    if (type & ~(mtx_recursive | mtx_timed))
        return thrd_error;
    *mutex =
        (mtx_t){.__type = type & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_NORMAL};
    return thrd_success;
}

void mtx_destroy(mtx_t *mutex) {
    pthread_mutex_destroy(mutex);
}

int mtx_lock(mtx_t *mutex) {
    return c11_result(pthread_mutex_lock(mutex));
}

int mtx_trylock(mtx_t *mutex) {
    return c11_result(pthread_mutex_trylock(mutex));
}

int mtx_unlock(mtx_t *mutex) {
    return c11_result(pthread_mutex_unlock(mutex));
}

int mtx_timedlock(mtx_t *restrict mutex, const struct timespec *restrict time) {
    return c11_result(pthread_mutex_timedlock(mutex, time));
}

int cnd_init(cnd_t *condition) {
    return c11_result(pthread_cond_init(condition, NULL));
}

void cnd_destroy(cnd_t *condition) {
    pthread_cond_destroy(condition);
}

int cnd_broadcast(cnd_t *condition) {
    return c11_result(pthread_cond_broadcast(condition));
}

int cnd_signal(cnd_t *condition) {
    return c11_result(pthread_cond_signal(condition));
}

int cnd_wait(cnd_t *condition, mtx_t *mutex) {
    return c11_result(pthread_cond_wait(condition, mutex));
}

int cnd_timedwait(cnd_t *restrict condition, mtx_t *restrict mutex,
                  const struct timespec *restrict time) {
    return c11_result(pthread_cond_timedwait(condition, mutex, time));
}
