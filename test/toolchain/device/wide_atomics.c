// Atomics that no instruction can do are still atomic: those of 16 bytes, and misaligned ones.
// opt: -O0 -O1 -O2 -O3
// flags: -Wno-atomic-alignment -Wno-sync-alignment
// run: --blocks 2 --threads 8
// seeds: 2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdatomic.h>
#include <stdint.h>

enum { THREADS = 16 };

typedef unsigned __int128 wide;

// A pointer and its version, as in a lock-free stack.
struct head {
    unsigned long top, version;
};

struct pair {
    uint32_t low, high;
};

static _Atomic struct head head;
static _Atomic wide total = UINT64_MAX - 3, bits;
static wide synced;
static const wide constant = (wide)7 << 64;
static _Alignas(8) struct {
    uint32_t before;
    struct pair pair;
} misaligned;
static atomic_int finished;

static void works_on_the_stack(void) {
    _Atomic wide local = 1;
    wide expected = 2;
    assert(!atomic_compare_exchange_strong(&local, &expected, 9) && expected == 1);
    atomic_store(&local, (wide)1 << 100);
    assert(atomic_exchange(&local, 5) >> 100 == 1 && (local *= 3) == 15);
    assert(__atomic_load_n(&constant, __ATOMIC_ACQUIRE) >> 64 == 7);
}

int main(void) {
    works_on_the_stack();
    struct head old = atomic_load(&head), next;
    do
        next = (struct head){old.top + 2, old.version + 1};
    while (!atomic_compare_exchange_weak(&head, &old, next));

    struct pair seen, both;
    __atomic_load(&misaligned.pair, &seen, __ATOMIC_RELAXED);
    do
        both = (struct pair){seen.low + 1, seen.high + 3};
    while (!__atomic_compare_exchange(&misaligned.pair, &seen, &both, 0, __ATOMIC_SEQ_CST,
                                      __ATOMIC_SEQ_CST));

    atomic_fetch_add(&total, 1);
    atomic_fetch_or(&bits, (wide)1 << 8 * lanec_thread_index());
    __sync_fetch_and_sub(&synced, 1);
    if (atomic_fetch_add(&finished, 1) != THREADS - 1)
        return 0;
    old = atomic_load(&head);
    assert(old.top == 2 * THREADS && old.version == THREADS);
    assert(misaligned.pair.low == THREADS && misaligned.pair.high == 3 * THREADS);
    assert(total == (wide)UINT64_MAX - 3 + THREADS && bits == ~(wide)0 / 255 &&
           synced == -(wide)THREADS);
}
