// Loads, stores and atomic operations of every width, on each kind of memory, both through
// pointers whose kind the compiler knows and through flat ones.
// targets: gfx942 gfx1100
// opt: -O0 -O2
// run: --threads 96
#include <assert.h>
#include <lanec/gpu.h>

enum { THREADS = 96 };

typedef uint64_t word_pair __attribute__((vector_size(16)));

struct __attribute__((packed)) fields {
    int8_t byte;
    int16_t half;
    uint32_t word;
    word_pair words;
    uint16_t last;
};

struct totals {
    uint32_t sum, bits, swaps;
    int32_t lowest;
    uint64_t wide_sum, wide_swaps, highest;
    float single;
    double twice;
};

static struct fields global_fields[THREADS];
static LANEC_SHARED struct fields shared_fields[THREADS];
static struct totals global_totals[2];
static LANEC_SHARED struct totals shared_totals[2];

#define CHECK_FIELDS(fields, id)                                                                   \
    do {                                                                                           \
        (fields).byte = (int8_t)-(id);                                                             \
        (fields).half = (int16_t)(-300 * (id));                                                    \
        (fields).word = 0x01010101U * (uint32_t)(id);                                              \
        (fields).words = (word_pair){(uint64_t)(id) << 40, ~0ULL};                                 \
        (fields).last = 0xfffe;                                                                    \
        __asm__ volatile("" ::: "memory");                                                         \
        assert((fields).byte == -(id) && (fields).half == -300 * (id));                            \
        assert((fields).word == 0x01010101U * (uint32_t)(id) && (fields).last == 0xfffe);          \
        assert((fields).words[0] >> 40 == (uint64_t)(id) && (fields).words[1] == ~0ULL);           \
    } while (0)

#define RELAXED(operation, ...)                                                                    \
    __scoped_atomic_##operation(__VA_ARGS__, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define INCREMENT_BY_SWAPS(counter)                                                                \
    for (__typeof_unqual__((counter) + 0) seen = 0;                                                \
         !RELAXED(compare_exchange_n, &(counter), &seen, seen + 1, false, __ATOMIC_RELAXED);)

#define CONTRIBUTE(totals, id)                                                                     \
    do {                                                                                           \
        RELAXED(fetch_sub, &(totals).sum, (uint32_t)-(id));                                        \
        RELAXED(fetch_xor, &(totals).bits, 1U << (id) % 32);                                       \
        RELAXED(fetch_min, &(totals).lowest, 5 - (id));                                            \
        RELAXED(fetch_add, &(totals).wide_sum, (uint64_t)(id) << 30);                              \
        RELAXED(fetch_max, &(totals).highest, (uint64_t)(id) << 57);                               \
        RELAXED(fetch_add, &(totals).single, 0.5F);                                                \
        RELAXED(fetch_add, &(totals).twice, 0.25);                                                 \
        INCREMENT_BY_SWAPS((totals).swaps);                                                        \
        INCREMENT_BY_SWAPS((totals).wide_swaps);                                                   \
    } while (0)

__attribute__((noinline, optnone)) static void check_flat_fields(struct fields *fields, int id) {
    CHECK_FIELDS(*fields, id);
}

__attribute__((noinline, optnone)) static void contribute_flat(struct totals *totals, int id) {
    CONTRIBUTE(*totals, id);
}

static void check_totals(struct totals totals) {
    const uint32_t sum = THREADS * (THREADS - 1) / 2;
    assert(totals.sum == sum && totals.wide_sum == (uint64_t)sum << 30);
    assert(totals.bits == UINT32_MAX);
    assert(totals.lowest == 6 - THREADS && totals.highest == (THREADS - 1ULL) << 57);
    assert(totals.swaps == THREADS && totals.wide_swaps == THREADS);
    assert(totals.single == THREADS * 0.5F && totals.twice == THREADS * 0.25);
}

int main(void) {
    int id = (int)lanec_index_in_block();
    volatile struct fields private_fields[2];
    CHECK_FIELDS(global_fields[id], id);
    CHECK_FIELDS(shared_fields[id], id);
    CHECK_FIELDS(private_fields[id % 2], id);
    // One instruction reaches all three kinds at once.
    struct fields *choices[] = {&global_fields[id], (struct fields *)&shared_fields[id],
                                (struct fields *)&private_fields[0]};
    check_flat_fields(choices[id % 3], id + 1);

    if (id < 2)
        *(struct totals *)&shared_totals[id] = (struct totals){0};
    lanec_sync_block();
    CONTRIBUTE(global_totals[0], id);
    CONTRIBUTE(shared_totals[0], id);
    contribute_flat(&global_totals[1], id);
    contribute_flat((struct totals *)&shared_totals[1], id);
    lanec_sync_block();
    check_totals(id % 4 < 2 ? global_totals[id % 2] : *(struct totals *)&shared_totals[id % 2]);
}
