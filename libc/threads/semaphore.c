#include "libc/signal/signals.h"
#include "libc/threads/cancel.h"
#include "libc/threads/wait.h"
#include <limits.h>
#include <semaphore.h>

static int status_of(int error) {
    if (!error)
        return 0;
    errno = error;
    return -1;
}

// One that is refused still works among threads, for a program that does not look.
int sem_init(sem_t *semaphore, int is_shared, unsigned value) {
    if (value > SEM_VALUE_MAX)
        return status_of(EINVAL);
    semaphore->__value = value;
    return status_of(is_shared ? ENOSYS : 0);
}

int sem_destroy(sem_t *semaphore) {
    (void)semaphore;
    return 0;
}

// Posts that race may pass the limit, for which the word has room.
int sem_post(sem_t *semaphore) {
    if (word_read(&semaphore->__value) >= SEM_VALUE_MAX)
        return status_of(EOVERFLOW);
    word_offer(&semaphore->__value, 1);
    return 0;
}

// With no order.
static bool try_take(sem_t *semaphore) {
    for (uint64_t value; (value = word_read(&semaphore->__value));)
        if (word_replace(&semaphore->__value, value, value - 1) == value)
            return true;
    return false;
}

static int finish_taking(const sem_t *semaphore, int error) {
    if (!error)
        word_acquire(&semaphore->__value);
    return status_of(error);
}

// As on Linux, SA_RESTART does not help a wait that has a deadline.
__attribute__((always_inline)) static inline bool is_interrupted(const struct deadline *deadline) {
    return __lanec_take_interruption &&
           __lanec_take_interruption() > (deadline ? NO_HANDLER : RESTARTING_HANDLER);
}

__attribute__((always_inline)) static inline int take(sem_t *semaphore, struct deadline *deadline) {
    uint32_t delay = 0;
    int error = 0;
    if (__lanec_take_interruption)
        __lanec_take_interruption();
    test_cancel();
    while (!error && !try_take(semaphore)) {
        error = is_interrupted(deadline) ? EINTR : wait_until(deadline, &delay);
        test_cancel();
    }
    return finish_taking(semaphore, error);
}

int sem_trywait(sem_t *semaphore) {
    return finish_taking(semaphore, try_take(semaphore) ? 0 : EAGAIN);
}

__attribute__((noinline)) int sem_wait(sem_t *semaphore) {
    return take(semaphore, NULL);
}

__attribute__((noinline)) int sem_clockwait(sem_t *restrict semaphore, clockid_t clock,
                                            const struct timespec *restrict time) {
    return take(semaphore, UNTIL(clock, time));
}

int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict time) {
    return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

int sem_getvalue(sem_t *restrict semaphore, int *restrict value) {
    *value =
        (int)__builtin_elementwise_min(word_read(&semaphore->__value), (uint64_t)SEM_VALUE_MAX);
    return 0;
}
