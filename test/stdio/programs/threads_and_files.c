// usage: threads_and_files CASE
// Files that several threads have a hand in.
#include "../cases.h"
#include "../files.h"
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { THREADS = 4, ROUNDS = 6 };

static FILE *stream;
static sem_t is_held;
static int file;

static void *hold(void *unused) {
    flockfile(stream);
    fputs("more\n", stream);
    sem_post(&is_held);
    sleep(1000);
    return unused;
}

static void *flush_all(void *unused) {
    fflush(NULL);
    return unused;
}

static void *fill_pipe(void *pipe) {
    static char bytes[1 << 20];
    fwrite(bytes, 1, sizeof bytes, pipe);
    return NULL;
}

// The second thread waits for the first, with the lock of all who flush. The third waits for a
// reader.
static void exits_past_a_holder(void) {
    pthread_t thread;
    stream = fopen("held", "w");
    fputs("first\n", stream);
    assert(!sem_init(&is_held, 0, 0) && !pthread_create(&thread, NULL, hold, NULL));
    assert(!sem_wait(&is_held) && !pthread_create(&thread, NULL, flush_all, NULL));
    int ends[2];
    assert(!pipe(ends) && !pthread_create(&thread, NULL, fill_pipe, fdopen(ends[1], "w")));
    assert(read(ends[0], &ends[1], 1) == 1);
}

// Each thread has every fourth byte, which it stores and writes by turns.
static void *fill(void *index) {
    char *bytes = mmap(NULL, THREADS * ROUNDS, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    char letter = (char)('a' + (intptr_t)index), found;
    for (off_t at = (intptr_t)index; at < THREADS * ROUNDS; at += THREADS) {
        bytes[at] = '?';
        assert(pread(file, &found, 1, at) == 1 && found == '?');
        assert(pwrite(file, "!", 1, at) == 1 && bytes[at] == '!');
        bytes[at] = letter;
    }
    return NULL;
}

static void shares_a_mapping(void) {
    pthread_t threads[THREADS];
    file = open("mapped", O_RDWR | O_CREAT | O_TRUNC, 0600);
    assert(ftruncate(file, THREADS * ROUNDS) == 0);
    for (intptr_t i = 0; i < THREADS; i++)
        assert(!pthread_create(&threads[i], NULL, fill, (void *)i));
    for (int i = 0; i < THREADS; i++)
        assert(!pthread_join(threads[i], NULL));
    _exit(0);
}

static void *await_last_byte(void *bytes) {
    while (!((volatile char *)bytes)[39])
        continue;
    exit(0);
}

// The command changes every other byte, and then waits for the run to end.
static void spins_beside_a_call(void) {
    pthread_t thread;
    file = open("watched", O_RDWR | O_CREAT | O_TRUNC, 0600);
    assert(ftruncate(file, 40) == 0);
    char *bytes = mmap(NULL, 40, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    assert(!pthread_create(&thread, NULL, await_last_byte, bytes));
    pclose(
        popen("printf '\\0x%.0s' $(seq 20) 1<>watched; exec tail -f --pid=$PPID /dev/null", "w"));
    abort();
}

static const struct named_case cases[] = {CASE(exits_past_a_holder), CASE(shares_a_mapping),
                                          CASE(spins_beside_a_call)};

int main(int argc, char **argv) {
    run_case(cases, argv[argc - 1]);
}
