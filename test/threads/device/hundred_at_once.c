// They meet at a barrier, so all must be alive together. Each allocates and writes to one file.
// seeds: 4
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 100 };

static pthread_barrier_t barrier;
static long *numbers[THREADS];
static FILE *file;

static void *work(void *argument) {
    long self = (long)argument;
    numbers[self] = malloc(sizeof(long));
    *numbers[self] = self * self;
    int status = pthread_barrier_wait(&barrier);
    fprintf(file, "%ld\n", *numbers[(self + 1) % THREADS]);
    return status ? &barrier : NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    assert((file = tmpfile()) && fputc('\n', file) == '\n');
    assert(pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    for (long i = 0; i < THREADS; i++)
        assert(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
    long sum = 0, serial = 0;
    for (int i = 0; i < THREADS; i++) {
        void *result;
        assert(pthread_join(threads[i], &result) == 0);
        serial += result != NULL;
    }
    rewind(file);
    for (long number; fscanf(file, "%ld", &number) == 1;)
        sum += number;
    printf("%ld, %ld serial, destroyed: %d\n", sum, serial, pthread_barrier_destroy(&barrier));
}
