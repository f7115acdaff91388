// A mutex, a condition variable and thread arguments, all on main's stack.
// flags: -Wno-missing-field-initializers
// seeds: 4
#include <pthread.h>
#include <stdio.h>

struct queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int item, is_closed;
};

struct worker {
    pthread_t thread;
    struct queue *queue;
    long sum;
};

static void *work(void *argument) {
    struct worker *self = argument;
    struct queue *queue = self->queue;
    pthread_mutex_lock(&queue->lock);
    while (queue->item || !queue->is_closed) {
        if (queue->item) {
            self->sum += queue->item;
            queue->item = 0;
            pthread_cond_broadcast(&queue->changed);
        } else {
            pthread_cond_wait(&queue->changed, &queue->lock);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return &self->sum;
}

int main(void) {
    struct queue queue = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    struct worker workers[8];
    for (int i = 0; i < 8; i++) {
        workers[i] = (struct worker){.queue = &queue};
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]))
            return 1;
    }
    pthread_mutex_lock(&queue.lock);
    for (int item = 1; item <= 100; item++) {
        while (queue.item)
            pthread_cond_wait(&queue.changed, &queue.lock);
        queue.item = item;
        pthread_cond_broadcast(&queue.changed);
    }
    queue.is_closed = 1;
    pthread_cond_broadcast(&queue.changed);
    pthread_mutex_unlock(&queue.lock);
    long total = 0;
    for (int i = 0; i < 8; i++) {
        void *sum;
        pthread_join(workers[i].thread, &sum);
        total += *(long *)sum;
    }
    printf("%ld from 8 workers\n", total);
}
