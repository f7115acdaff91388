// A waiter draws a ticket while it holds the mutex, and a signal serves the oldest. The mutex
// orders the program's data. test/proof/condition.pml is the model.
#include "libc/threads/cancel.h"
#include "libc/threads/wait.h"
#include <pthread.h>

union tickets {
    struct {
        uint32_t drawn, served;
    };
    uint64_t word;
};

int pthread_cond_init(pthread_cond_t *restrict condition,
                      const pthread_condattr_t *restrict attributes) {
    *condition = (pthread_cond_t){.__clock = attributes ? attributes->__clock : CLOCK_REALTIME};
    return 0;
}

static union tickets read_tickets(const pthread_cond_t *condition) {
    return (union tickets){.word = word_read(&condition->__tickets)};
}

static bool replace_tickets(pthread_cond_t *condition, union tickets old, uint32_t drawn,
                            uint32_t served) {
    return word_replace(&condition->__tickets, old.word, (union tickets){{drawn, served}}.word) ==
           old.word;
}

// Threads that have been woken may still be looking at it.
int pthread_cond_destroy(pthread_cond_t *condition) {
    union tickets tickets = read_tickets(condition);
    if (tickets.served != tickets.drawn)
        return EBUSY;
    for (uint32_t delay = 0; word_read(&condition->__waiters);)
        delay = __lanec_wait_for_thread(delay);
    word_acquire(&condition->__waiters);
    return 0;
}

static int serve(pthread_cond_t *condition, bool everyone) {
    union tickets old;
    do
        old = read_tickets(condition);
    while (old.served != old.drawn &&
           !replace_tickets(condition, old, old.drawn, everyone ? old.drawn : old.served + 1));
    return 0;
}

int pthread_cond_signal(pthread_cond_t *condition) {
    return serve(condition, false);
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
    return serve(condition, true);
}

static uint32_t draw(pthread_cond_t *condition) {
    for (;;) {
        union tickets old = read_tickets(condition);
        if (replace_tickets(condition, old, old.drawn + 1, old.served))
            return old.drawn;
    }
}

static bool is_served(union tickets tickets, uint32_t ticket) {
    return (int32_t)(tickets.served - ticket) > 0;
}

// A ticket that stayed behind would swallow a signal. The newest can be handed back; any other is
// served, and those before it wake early. Returns false if a signal came first.
static bool withdraw(pthread_cond_t *condition, uint32_t ticket) {
    for (;;) {
        union tickets old = read_tickets(condition);
        if (is_served(old, ticket))
            return false;
        if (old.drawn == ticket + 1 ? replace_tickets(condition, old, ticket, old.served)
                                    : replace_tickets(condition, old, old.drawn, ticket + 1))
            return true;
    }
}

__attribute__((always_inline)) static inline int
await_signal(pthread_cond_t *condition, pthread_mutex_t *mutex, struct deadline *deadline) {
    if (word_read(&mutex->__owner) != own_identity())
        return EPERM;
    defer_cancelling(true);
    word_offer(&condition->__waiters, 1);
    uint32_t ticket = draw(condition), depth = mutex->__depth, delay = 0;
    mutex->__depth = 0;
    pthread_mutex_unlock(mutex);
    int error = 0;
    while (!error && !is_served(read_tickets(condition), ticket))
        error = is_cancelled() ? ECANCELED : wait_until(deadline, &delay);
    if (error && !withdraw(condition, ticket))
        error = 0;
    word_offer(&condition->__waiters, (uint64_t)-1);
    pthread_mutex_lock(mutex);
    mutex->__depth = depth;
    defer_cancelling(false);
    if (error == ECANCELED)
        test_cancel();
    return error;
}

__attribute__((noinline)) int pthread_cond_wait(pthread_cond_t *restrict condition,
                                                pthread_mutex_t *restrict mutex) {
    return await_signal(condition, mutex, NULL);
}

__attribute__((noinline)) int pthread_cond_clockwait(pthread_cond_t *restrict condition,
                                                     pthread_mutex_t *restrict mutex,
                                                     clockid_t clock,
                                                     const struct timespec *restrict time) {
    return await_signal(condition, mutex, UNTIL(clock, time));
}

int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict time) {
    return pthread_cond_clockwait(condition, mutex, condition->__clock, time);
}
