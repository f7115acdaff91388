// Does what its argument names, in a program with workers.
#include <assert.h>
#include <lanec/gpu.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER, second = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t both_hold;
static int amount;

static pthread_t start(void *(*function)(void *), void *argument) {
    pthread_t thread;
    assert(!pthread_create(&thread, NULL, function, argument));
    return thread;
}

static void *cross_locks(void *own) {
    pthread_mutex_lock(own);
    pthread_barrier_wait(&both_hold);
    pthread_mutex_lock(own == &first ? &second : &first);
    return NULL;
}

static void deadlock(void) {
    pthread_barrier_init(&both_hold, NULL, 2);
    start(cross_locks, &first);
    pthread_join(start(cross_locks, &second), NULL);
}

static void *await_first(void *unused) {
    pthread_mutex_lock(&first);
    return unused;
}

static void *await_input(void *unused) {
    getchar();
    return unused;
}

static void *say_and_exit(void *text) {
    assert(text);
    printf("%s\n", (char *)text);
    exit(42);
}

static void end_in_thread(char *text) {
    pthread_mutex_lock(&first);
    start(await_first, NULL);
    pthread_join(start(say_and_exit, text), NULL);
}

static void exit_in_thread(void) {
    end_in_thread("bye");
}

static void assert_in_thread(void) {
    end_in_thread(NULL);
}

static void *sleep_for_long(void *unused) {
    sleep(1000);
    return unused;
}

static void behind_blocked_threads(void) {
    for (int i = 0; i < 20; i++)
        start(i % 2 ? await_input : sleep_for_long, NULL);
    usleep(20000);
    FILE *file = fopen("left_open", "w");
    fputs("flushed\n", file);
    exit_in_thread();
}

static void *descend(void *above) {
    volatile char frame[100000];
    frame[0] = above ? (char)(*(char *)above - 1) : (char)amount;
    if (frame[0])
        descend((char *)frame);
    return frame[0] < 0 ? above : NULL;
}

static void deep_main(void) {
    descend(NULL);
}

static void deep_thread(void) {
    pthread_join(start(descend, NULL), NULL);
}

static void deep_roomy_thread(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 16 << 20);
    assert(!pthread_create(&thread, &attributes, descend, NULL) && !pthread_join(thread, NULL));
}

static void count_processors(void) {
    printf("%ld\n", sysconf(_SC_NPROCESSORS_ONLN));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*act)(void);
    } acts[] = {{"deadlock", deadlock},
                {"exit", exit_in_thread},
                {"assert", assert_in_thread},
                {"blocked", behind_blocked_threads},
                {"deep_main", deep_main},
                {"deep_thread", deep_thread},
                {"deep_roomy_thread", deep_roomy_thread},
                {"processors", count_processors},
                {"sync", lanec_sync_grid}};
    amount = argc > 2 ? atoi(argv[2]) : 0;
    for (size_t i = 0; i < sizeof acts / sizeof *acts; i++)
        if (!strcmp(argv[1], acts[i].name))
            return acts[i].act(), 0;
    return 2;
}
