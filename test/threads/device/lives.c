// Ends of threads, with their handlers, keys and thread-locals. main ends before the last thread.
// run: --blocks 1
// opt: -O0 -O2
// seeds: 3
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

static pthread_key_t key;
static tss_t c11_key;
static sem_t done;
static pthread_t main_thread;
static thread_local int plain = 5, lent = 6;
static thread_local char large[3000] = "first";

static void say(void *text) {
    puts(text);
}

static void say_twice(void *text) {
    static thread_local int calls;
    puts(text);
    if (!calls++)
        pthread_setspecific(key, "destructor again");
}

static void leave(int depth) {
    char text[16];
    snprintf(text, sizeof text, "cleanup %d", depth);
    pthread_cleanup_push(say, text);
    if (depth == 2)
        pthread_exit("left");
    leave(depth + 1);
    pthread_cleanup_pop(0);
}

static void *add_one(void *number) {
    ++*(int *)number;
    return NULL;
}

// A warp that runs it again must start afresh.
static void *live(void *unused) {
    assert(plain++ == 5 && large[0]++ == 'f' && !pthread_getspecific(key) && !tss_get(c11_key));
    assert(!pthread_equal(pthread_self(), main_thread) &&
           pthread_join(pthread_self(), NULL) == EDEADLK);
    pthread_t helper;
    assert(!pthread_create(&helper, NULL, add_one, &lent) && !pthread_join(helper, NULL) &&
           lent == 7);
    errno = 0;
    assert(!pthread_create(&helper, NULL, add_one, &errno) && !pthread_join(helper, NULL) &&
           errno == 1);
    printf("optind %d\n", optind);
    assert(!pthread_setspecific(key, "destructor"));
    pthread_cleanup_push(say, "popped");
    pthread_cleanup_pop(1);
    leave(0);
    return unused;
}

static void *post(void *unused) {
    sem_post(&done);
    return unused;
}

static void *outlive_main(void *unused) {
    void *result;
    assert(pthread_join(main_thread, &result) == 0);
    puts(result);
    return unused;
}

static int c11_post(void *text) {
    assert(tss_set(c11_key, text) == thrd_success && tss_get(c11_key) == text);
    assert(thrd_equal(thrd_current(), thrd_current()));
    thrd_yield();
    return 0;
}

static void post_done(void *unused) {
    post(unused);
}

static void at_the_end(void) {
    puts("atexit");
}

int main(void) {
    main_thread = pthread_self();
    assert(getopt(2, (char *[]){"lives", "-a", NULL}, "a") == 'a');
    assert(!pthread_key_create(&key, say_twice) && !sem_init(&done, 0, 0) && !atexit(at_the_end));
    assert(tss_create(&c11_key, post_done) == thrd_success);
    pthread_t thread;
    for (int i = 0; i < 2; i++) {
        void *result;
        assert(!pthread_create(&thread, NULL, live, NULL) && !pthread_join(thread, &result));
        puts(result);
    }
    assert(plain == 5 && lent == 6);

    pthread_attr_t detached;
    assert(!pthread_attr_init(&detached) &&
           !pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED));
    assert(!pthread_create(&thread, &detached, post, NULL) && !pthread_attr_destroy(&detached));
    assert(!pthread_create(&thread, NULL, post, NULL) && !pthread_detach(thread));
    thrd_t c11_thread;
    assert(!thrd_create(&c11_thread, c11_post, "") && !thrd_detach(c11_thread));
    for (int i = 0; i < 3; i++)
        assert(!sem_wait(&done));

    assert(!pthread_setspecific(key, "lost") && !pthread_key_delete(key));
    assert(!pthread_key_create(&key, say) && !pthread_getspecific(key));
    tss_delete(c11_key);
    assert(!pthread_setspecific(key, "main's destructor"));
    assert(!pthread_create(&thread, NULL, outlive_main, NULL));
    pthread_exit("main has ended");
}
