// Stages in C11 threads, joined by bounded queues. The last one prints.
// seeds: 4
#include <assert.h>
#include <stdio.h>
#include <threads.h>

enum { STAGES = 4, CAPACITY = 3, ITEMS = 24, END = -1 };

struct queue {
    mtx_t lock;
    cnd_t not_full, not_empty;
    int items[CAPACITY], first, count;
};

static void put(struct queue *queue, int item) {
    mtx_lock(&queue->lock);
    while (queue->count == CAPACITY)
        cnd_wait(&queue->not_full, &queue->lock);
    queue->items[(queue->first + queue->count++) % CAPACITY] = item;
    cnd_signal(&queue->not_empty);
    mtx_unlock(&queue->lock);
}

static int take(struct queue *queue) {
    mtx_lock(&queue->lock);
    while (!queue->count)
        cnd_wait(&queue->not_empty, &queue->lock);
    int item = queue->items[queue->first];
    queue->first = (queue->first + 1) % CAPACITY;
    queue->count--;
    cnd_signal(&queue->not_full);
    mtx_unlock(&queue->lock);
    return item;
}

static int transform(void *input) {
    struct queue *queue = input;
    int count = 0;
    for (int item; (item = take(queue)) != END; count++)
        put(queue + 1, 3 * item + 1);
    put(queue + 1, END);
    return count;
}

static int print(void *input) {
    for (int item; (item = take(input)) != END;)
        printf("%d ", item);
    thrd_exit(-7);
}

int main(void) {
    struct queue queues[STAGES] = {0};
    thrd_t stages[STAGES];
    for (int i = 0; i < STAGES; i++) {
        assert(mtx_init(&queues[i].lock, mtx_plain) == thrd_success);
        assert(!cnd_init(&queues[i].not_full) && !cnd_init(&queues[i].not_empty));
    }
    for (int i = 0; i < STAGES; i++)
        assert(thrd_create(&stages[i], i < STAGES - 1 ? transform : print, &queues[i]) ==
               thrd_success);
    for (int item = 0; item <= ITEMS; item++)
        put(queues, item < ITEMS ? item : END);
    int results[STAGES];
    for (int i = 0; i < STAGES; i++)
        assert(thrd_join(stages[i], &results[i]) == thrd_success);
    for (int i = 0; i < STAGES; i++) {
        mtx_destroy(&queues[i].lock);
        cnd_destroy(&queues[i].not_full);
        cnd_destroy(&queues[i].not_empty);
        printf("[%d]", results[i]);
    }
    puts("");
}
