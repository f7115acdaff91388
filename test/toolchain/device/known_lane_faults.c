// Faults of LLVM's that depend on which lanes share a value.
// An argument picks one.
// opt: -O1 -O2
// run: --threads 32
#include <assert.h>
#include <lanec/gpu.h>
#include <string.h>

static uint64_t triangle(uint64_t rows, uint64_t sum) {
    long last = (long)(rows & 7);
    for (long row = 0; row <= last; row++) {
        if (last > row)
            for (long cell = row;; cell++) {
                sum = sum * 3 + (uint64_t)cell;
                if (cell == last)
                    break;
            }
        sum ^= (uint64_t)row;
    }
    return sum;
}

// Lanes that leave a loop early keep the counter of their last round.
static void check_loop_exits(void) {
    static uint64_t (*volatile call)(uint64_t, uint64_t) = triangle;
    static const uint64_t sums[8] = {
        0, 0, 49, 4555, 1156230, 859718104, 1895931843495, 12481189707492395};
    assert(call(lanec_thread_index(), 0) == sums[lanec_thread_index() % 8]);
}

float cells[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3}, row_sums[32];

// One 64-bit comparison of values that all lanes share decides both a branch and a loop's bound.
__attribute__((noinline)) static void sum_rows(int given) {
#ifdef __AMDGPU__
    given = __builtin_amdgcn_readfirstlane(given);
#endif
    long one = given;
    long rows = 7 * one, width = 3 * one;
    for (long row = 1; row <= rows; row++) {
        float sum = 0;
        long last = width >= row ? width : row - 1;
        if (last >= row)
            for (long cell = row;; cell++) {
                sum += cells[one + cell];
                if (cell == last)
                    break;
            }
        row_sums[one + (row - 1) * width] = sum;
    }
}

static void check_live_conditions(void) {
    static volatile int one = 1;
    sum_rows(one);
    assert(row_sums[1] == 10 && row_sums[4] == 6 && row_sums[16] == 0);
}

// Each term alone is lost in rounding.
static void check_float_atomics(void) {
    static float single = 0x1p24f;
    static double wide = -0x1p53;
    assert(__atomic_fetch_add(&single, 1, __ATOMIC_RELAXED) == 0x1p24f);
    assert(__atomic_fetch_sub(&wide, 0.5 + lanec_thread_index() / 64.0, __ATOMIC_RELAXED) ==
           -0x1p53);
    lanec_sync_block();
    assert(single == 0x1p24f && wide == -0x1p53);
}

static void check_subnormal_atomics(void) {
    static float total;
    __atomic_fetch_add(&total, lanec_thread_index() % 2 ? 0x1p-149f : 0, __ATOMIC_SEQ_CST);
    lanec_sync_block();
    assert(total == 16 * 0x1p-149f);
}

typedef short pair __attribute__((ext_vector_type(2)));

__attribute__((noinline)) static void fill_with_own_index(void *bytes, size_t size) {
    memset(bytes, (int)lanec_thread_index(), size);
}

// Enough work for it to seem worth the scalar unit's while.
__attribute__((always_inline)) static uint32_t scramble(uint32_t bits) {
#pragma unroll
    for (int i = 0; i < 8; i++)
        bits = (bits ^ bits >> 13) * 0x9e3779b1;
    return bits;
}

// Every lane has these at the same address.
#define CHECK_PRIVATE_LOAD(type, value, bits)                                                      \
    do {                                                                                           \
        type local;                                                                                \
        fill_with_own_index(&local, sizeof local);                                                 \
        assert(scramble(__builtin_bit_cast(uint32_t, value)) == scramble(bits));                   \
    } while (0)

static void check_private_loads(void) {
    uint32_t own = (uint32_t)lanec_thread_index();
    CHECK_PRIVATE_LOAD(short, ((pair){local, 7}), 7 << 16 | own * 0x101);
    CHECK_PRIVATE_LOAD(short, ((pair){7, local}), own * 0x101 << 16 | 7);
    CHECK_PRIVATE_LOAD(signed char, ((pair){7, local}), own << 16 | 7);
    CHECK_PRIVATE_LOAD(int, __atomic_load_n(&local, __ATOMIC_RELAXED), own * 0x1010101);
}

int main(int argc, char **argv) {
    if (argc == 1 || strcmp(argv[1], "live-conditions") == 0)
        check_live_conditions();
    if (argc == 1 || strcmp(argv[1], "loop-exits") == 0)
        check_loop_exits();
    if (argc == 1 || strcmp(argv[1], "private-loads") == 0)
        check_private_loads();
    if (argc == 1 || strcmp(argv[1], "float-atomics") == 0)
        check_float_atomics();
    if (argc == 1 || strcmp(argv[1], "subnormal-atomics") == 0)
        check_subnormal_atomics();
}
