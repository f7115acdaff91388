// C11 atomics keep their order, and work on the stack and on objects of any size.
// opt: -O0 -O2
// flags: -Wno-atomic-alignment
// run: --blocks 2 --threads 4
// seeds: 8
#include <assert.h>
#include <lanec/gpu.h>
#include <stdatomic.h>

enum { THREADS = 8 };

struct triple {
    long a, b, c;
};

static int results[THREADS];
static atomic_int finished;
static atomic_flag taken = ATOMIC_FLAG_INIT;
static atomic_short winners;
static _Atomic struct triple totals;
static _Thread_local atomic_int own;

static __attribute__((noinline)) int exercise(atomic_int *object) {
    int expected = 5;
    atomic_store(object, 2);
    atomic_fetch_add(object, 3);
    assert(atomic_compare_exchange_strong(object, &expected, 8));
    return atomic_exchange(object, 1) + atomic_load(object);
}

int main(void) {
    int thread = (int)lanec_thread_index();
    static atomic_int in_global_memory[THREADS];
    atomic_int on_stack;
    atomic_char small = 1;
    assert(exercise(&on_stack) == 9 && exercise(&own) == 9 &&
           exercise(&in_global_memory[thread]) == 9);
    assert(++small == 2);
    winners += !atomic_flag_test_and_set(&taken);

    struct triple old = atomic_load(&totals), new;
    do
        new = (struct triple){old.a + 1, old.b + 2, old.c + 3};
    while (!atomic_compare_exchange_weak(&totals, &old, new));

    // The last thread to finish sees what all the others wrote.
    results[thread] = thread + 1;
    if (atomic_fetch_add(&finished, 1) != THREADS - 1)
        return 0;
    for (int i = 0; i < THREADS; i++)
        assert(results[i] == i + 1);
    assert(winners == 1);
    old = atomic_exchange(&totals, new);
    assert(old.a == THREADS && old.c == 3 * THREADS && !atomic_is_lock_free(&totals));
}
