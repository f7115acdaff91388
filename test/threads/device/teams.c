// Teams of every size, with libc, locks, threads and further teams inside.
// run: --blocks 5
// run: --blocks 1 --threads 1
// seeds: 2
#include <assert.h>
#include <errno.h>
#include <lanec/gpu.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1300 };

static unsigned visits[MOST + 1];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static unsigned set_ups;

static void visit(size_t index, void *counts) {
    ((unsigned *)counts)[index]++;
}

static void set_up(void) {
    set_ups++;
}

static void nest(size_t index, void *file) {
    unsigned counts[3] = {0};
    lanec_parallel_for(3, visit, counts);
    pthread_once(&once, set_up);
    errno = (int)index;
    char *text = strdup("1\n");
    assert(counts[0] + counts[1] + counts[2] == 3 && set_ups == 1 && fputs(text, file) >= 0);
    free(text);
    assert(errno == (int)index);
}

static void add_under_lock(size_t index, void *sum) {
    pthread_mutex_lock(&lock);
    *(size_t *)sum += index;
    pthread_mutex_unlock(&lock);
}

static void *fork_too(void *counts) {
    lanec_parallel_for(200, visit, counts);
    return NULL;
}

int main(void) {
    static const size_t sizes[] = {0, 1, 2, 31, 32, 33, 64, 65, MOST};
    for (const size_t *size = sizes; size < sizes + sizeof sizes / sizeof *sizes; size++) {
        lanec_parallel_for(*size, visit, visits);
        for (size_t i = 0; i <= *size; i++)
            assert(visits[i]-- == (i < *size));
        visits[*size] = 0;
    }
    FILE *file = tmpfile();
    fputc('\n', file);
    lanec_parallel_for(70, nest, file);
    assert(ftell(file) == 141);
    size_t sum = 0;
    lanec_parallel_for(100, add_under_lock, &sum);
    assert(sum == 4950);

    pthread_t thread;
    int error = pthread_create(&thread, NULL, fork_too, visits);
    assert(error == (lanec_thread_count() > lanec_lane_count() ? 0 : EAGAIN));
    fork_too(visits + 200);
    assert(error ? !fork_too(visits) : !pthread_join(thread, NULL));
    for (size_t i = 0; i < 400; i++)
        assert(visits[i] == 1);
}
