// A pointer that one branch computes is right on every path into that branch.
// opt: -O0 -O2
// run: --threads 64
#include <assert.h>
#include <lanec/gpu.h>
#include <stddef.h>

struct queue {
    int next, end, current, items[4];
};

__attribute__((noinline)) static int refill(struct queue *queue) {
    return *(volatile int *)&queue->items[0];
}

__attribute__((noinline)) static int *take(struct queue *queue) {
    if (queue->next == queue->end) {
        int count = refill(queue);
        if (count <= 0)
            return NULL;
        queue->next = 0;
        queue->end = count;
    }
    queue->current = queue->items[queue->next++];
    return &queue->current;
}

static struct queue queues[64];

int main(void) {
    int id = (int)lanec_thread_index(), held = id % 2, more = id / 2 % 2;
    queues[id] = (struct queue){.end = held, .items = {more}};
    assert(take(&queues[id]) == (held || more ? &queues[id].current : NULL));
}
