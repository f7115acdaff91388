// Each warp but main's takes a thread. One more gets EAGAIN, until one has been joined.
// run: --blocks 3 --threads 128
// seeds: 3
#include <assert.h>
#include <errno.h>
#include <lanec/gpu.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static sem_t gates[12];

static void *await_gate(void *gate) {
    assert(!sem_wait(gate));
    return NULL;
}

int main(void) {
    pthread_t threads[12];
    long most = sysconf(_SC_THREAD_THREADS_MAX);
    assert(most == 3 * 128 / lanec_lane_count() - 1 && sysconf(_SC_NPROCESSORS_ONLN) == 4);
    for (long i = 0; i <= most; i++)
        assert(pthread_create(&threads[i], NULL, await_gate, &gates[i]) == (i < most ? 0 : EAGAIN));
    for (long i = 0; i < most; i++) {
        assert(!sem_post(&gates[i]) && !pthread_join(threads[i], NULL));
        assert(!pthread_create(&threads[i], NULL, await_gate, &gates[i]));
    }
}
