// Reaches every wait of a program with workers. Only its machine code is read.
#include <omp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool __lanec_guard_wait(const uint64_t *guard);

static pthread_mutex_t mutex;
static pthread_cond_t condition;
static pthread_rwlock_t rwlock;
static pthread_spinlock_t spinlock;
static pthread_barrier_t barrier;
static pthread_once_t once;
static sem_t semaphore;
static omp_nest_lock_t omp_lock;
static struct timespec deadline;
uint64_t guard;

static void greet(void) {
    puts("once");
}

static void *wait_for_everything(void *file) {
    pthread_once(&once, greet);
    pthread_mutex_lock(&mutex);
    pthread_mutex_timedlock(&mutex, &deadline);
    pthread_cond_wait(&condition, &mutex);
    pthread_cond_timedwait(&condition, &mutex, &deadline);
    pthread_cond_destroy(&condition);
    pthread_rwlock_rdlock(&rwlock);
    pthread_rwlock_wrlock(&rwlock);
    pthread_rwlock_timedrdlock(&rwlock, &deadline);
    pthread_rwlock_timedwrlock(&rwlock, &deadline);
    pthread_spin_lock(&spinlock);
    pthread_barrier_wait(&barrier);
    pthread_barrier_destroy(&barrier);
    sem_wait(&semaphore);
    sem_timedwait(&semaphore, &deadline);
    flockfile(file);
    __lanec_guard_wait(&guard);
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t thread;
    pthread_create(&thread, NULL, wait_for_everything, stdout);
    pthread_join(thread, NULL);
    long sum = 0;
#pragma omp parallel
    {
        omp_set_nest_lock(&omp_lock);
#pragma omp for reduction(+ : sum) schedule(dynamic)
        for (int i = 0; i < argc; i++)
            sum += argv[i][0];
#pragma omp critical
        argv[0][0]++;
#pragma omp for ordered
        for (int i = 0; i < argc; i++) {
#pragma omp ordered
            argv[0][0]++;
        }
#pragma omp for ordered(1)
        for (int i = 1; i < argc; i++) {
#pragma omp ordered depend(sink : i - 1)
            argv[i][0] = argv[i - 1][0];
#pragma omp ordered depend(source)
        }
    }
    pthread_exit(sum ? argv : NULL);
}
