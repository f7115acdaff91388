// A pool that a constructor starts and an exit handler stops, with jobs from the heap.
// seeds: 4
#include <assert.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORKERS = 6, JOBS = 40 };

struct job {
    struct job *next;
    void (*function)(long *);
    long *data;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER, is_idle = PTHREAD_COND_INITIALIZER;
static pthread_t workers[WORKERS];
static struct job *jobs;
static int unfinished;
static bool is_closing;

static void *serve(void *unused) {
    pthread_mutex_lock(&lock);
    while (jobs || !is_closing) {
        struct job *job = jobs;
        if (!job) {
            pthread_cond_wait(&has_work, &lock);
            continue;
        }
        jobs = job->next;
        pthread_mutex_unlock(&lock);
        job->function(job->data);
        free(job);
        pthread_mutex_lock(&lock);
        if (!--unfinished)
            pthread_cond_signal(&is_idle);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

static void submit(void (*function)(long *), long *data) {
    struct job *job = malloc(sizeof *job);
    assert(job);
    pthread_mutex_lock(&lock);
    *job = (struct job){jobs, function, data};
    jobs = job;
    unfinished++;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&has_work);
}

static void stop(void) {
    pthread_mutex_lock(&lock);
    is_closing = true;
    pthread_cond_broadcast(&has_work);
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < WORKERS; i++)
        assert(pthread_join(workers[i], NULL) == 0);
    puts("stopped");
}

__attribute__((constructor)) static void start(void) {
    for (int i = 0; i < WORKERS; i++)
        assert(pthread_create(&workers[i], NULL, serve, NULL) == 0);
    atexit(stop);
}

static void square(long *number) {
    *number *= *number;
}

int main(void) {
    long numbers[JOBS], sum = 0;
    for (int i = 0; i < JOBS; i++) {
        numbers[i] = i;
        submit(square, &numbers[i]);
    }
    pthread_mutex_lock(&lock);
    while (unfinished)
        pthread_cond_wait(&is_idle, &lock);
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < JOBS; i++)
        sum += numbers[i];
    printf("%ld\n", sum);
}
