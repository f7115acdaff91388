#include "libc/threads/wait.h"
#include <limits.h>
#include <pthread.h>

int pthread_mutex_init(pthread_mutex_t *restrict mutex,
                       const pthread_mutexattr_t *restrict attributes) {
    *mutex = (pthread_mutex_t){.__type = attributes ? attributes->__type : PTHREAD_MUTEX_DEFAULT};
    return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
    return word_read(&mutex->__owner) ? EBUSY : 0;
}

static bool is_held(const pthread_mutex_t *mutex) {
    return word_read(&mutex->__owner) == own_identity();
}

static int hold_again(pthread_mutex_t *mutex) {
    if (mutex->__depth == UINT_MAX)
        return EAGAIN;
    mutex->__depth++;
    return 0;
}

__attribute__((always_inline)) static inline int lock(pthread_mutex_t *mutex,
                                                      struct deadline *deadline) {
    if (mutex->__type != PTHREAD_MUTEX_NORMAL && is_held(mutex))
        return mutex->__type == PTHREAD_MUTEX_RECURSIVE ? hold_again(mutex) : EDEADLK;
    return await_ownership(&mutex->__owner, deadline);
}

// What can wait stays a function, so that the report of a deadlock names it.
__attribute__((noinline)) int pthread_mutex_lock(pthread_mutex_t *mutex) {
    return lock(mutex, NULL);
}

__attribute__((noinline)) int pthread_mutex_clocklock(pthread_mutex_t *restrict mutex,
                                                      clockid_t clock,
                                                      const struct timespec *restrict time) {
    return lock(mutex, UNTIL(clock, time));
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex, const struct timespec *restrict time) {
    return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
    if (mutex->__type == PTHREAD_MUTEX_RECURSIVE && is_held(mutex))
        return hold_again(mutex);
    return try_own(&mutex->__owner) ? 0 : EBUSY;
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (mutex->__type != PTHREAD_MUTEX_NORMAL && !is_held(mutex))
        return EPERM;
    if (mutex->__depth)
        mutex->__depth--;
    else
        word_write(&mutex->__owner, 0);
    return 0;
}
