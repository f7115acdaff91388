// Each kind of lock keeps plain updates whole, and passes on what came before it.
// run: --blocks 2
// seeds: 6
#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 5, ROUNDS = 12 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static sem_t semaphore;
static int by_mutex, by_spin, by_semaphore, by_writer[2], by_once, phases[THREADS];
static long draws[THREADS];

static void set_up(void) {
    sched_yield();
    by_once++;
}

static void *work(void *argument) {
    long self = (long)argument;
    assert(pthread_once(&once, set_up) == 0 && by_once == 1);
    for (int round = 1; round <= ROUNDS; round++) {
        assert(!pthread_mutex_lock(&mutex) && ++by_mutex && !pthread_mutex_unlock(&mutex));
        assert(!pthread_spin_lock(&spin) && ++by_spin && !pthread_spin_unlock(&spin));
        assert(!sem_wait(&semaphore) && ++by_semaphore && !sem_post(&semaphore));
        assert(!pthread_rwlock_wrlock(&rwlock) && ++by_writer[0] && ++by_writer[1]);
        assert(!pthread_rwlock_unlock(&rwlock) && !pthread_rwlock_rdlock(&rwlock));
        assert(by_writer[0] == by_writer[1] && !pthread_rwlock_unlock(&rwlock));
        draws[self] += rand();
        phases[self] = round;
        pthread_barrier_wait(&barrier);
        assert(phases[(self + 1) % THREADS] == round);
        pthread_barrier_wait(&barrier);
    }
    flockfile(stdout);
    printf("<");
    assert(ftrylockfile(stdout) == 0 && putchar_unlocked('-') == '-');
    funlockfile(stdout);
    puts(">");
    funlockfile(stdout);
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    assert(!pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE) && !sem_init(&semaphore, 0, 1));
    assert(!pthread_barrier_init(&barrier, NULL, THREADS));
    for (long i = 0; i < THREADS; i++)
        assert(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
    long drawn = 0;
    for (int i = 0; i < THREADS; i++) {
        assert(pthread_join(threads[i], NULL) == 0);
        drawn += draws[i];
    }
    printf("\n%d %d %d %d %ld\n", by_mutex, by_spin, by_semaphore, by_writer[1], drawn);
}
