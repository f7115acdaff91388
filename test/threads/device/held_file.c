// flockfile keeps out the calls of threads that do not use it, and lets its holder's through.
// run: --blocks 1
// seeds: 4
#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

enum { LINES = 10 };

static void *write_plainly(void *file) {
    for (int i = 0; i < LINES; i++)
        fputs("abc\n", file);
    return NULL;
}

static void *try_to_hold(void *file) {
    return ftrylockfile(file) ? file : NULL;
}

static void write_beside_another(FILE *file) {
    pthread_t other;
    void *was_refused;
    flockfile(file);
    assert(!pthread_create(&other, NULL, try_to_hold, file));
    assert(!pthread_join(other, &was_refused) && was_refused);
    assert(!pthread_create(&other, NULL, write_plainly, file));
    funlockfile(file);
    for (int i = 0; i < LINES; i++) {
        flockfile(file);
        fputc('a', file);
        sched_yield();
        fprintf(file, "%c", 'b');
        assert(fflush(NULL) == 0);
        fwrite("c\n", 2, 1, file);
        funlockfile(file);
    }
    assert(!pthread_join(other, NULL));
}

int main(void) {
    write_beside_another(stdout);
    FILE *file = tmpfile();
    write_beside_another(file);
    rewind(file);
    char line[9];
    for (int i = 0; i < 2 * LINES; i++)
        assert(fgets(line, sizeof line, file) && !strcmp(line, "abc\n"));
    flockfile(file); // exit must not wait for it
}
