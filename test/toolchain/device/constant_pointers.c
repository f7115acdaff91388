// A number that stands for a pointer keeps its value and its order beside real addresses, whichever
// memory those are in.
// opt: -O1 -O2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdint.h>

#define NOINLINE __attribute__((noinline))

static volatile int yes = 1, no, rounds = 3;
static volatile uintptr_t expected;
static int global[2];
static LANEC_SHARED int shared[2];

// NOLINTBEGIN(performance-no-int-to-ptr)
// No address is stored, or a local would move off the private stack.
#define CHECK_SENTINEL(array, number)                                                              \
    do {                                                                                           \
        expected = (uintptr_t)(number);                                                            \
        int *chosen = no ? (array) : (int *)(number);                                              \
        assert((uintptr_t)chosen == expected);                                                     \
        chosen = (int *)(number);                                                                  \
        for (int i = 0; i < rounds; i++)                                                           \
            if (no)                                                                                \
                *(volatile int *)(chosen = (array) + yes) = 1;                                     \
        assert((uintptr_t)chosen == expected);                                                     \
    } while (0)

#define DEFINE_CHECK(name, declaration, array)                                                     \
    NOINLINE static void name(void) {                                                              \
        declaration;                                                                               \
        int *real = (array) + no;                                                                  \
        *(volatile int *)real = 1;                                                                 \
        assert((uintptr_t)real >= 4096);                                                           \
        assert((uintptr_t)real < (uintptr_t)-4095);                                                \
        assert((intptr_t)real > 0);                                                                \
        assert(real != (int *)4 && real != (int *)8 && real != (int *)16);                         \
        assert((uintptr_t)(no ? (array) : 0) < (uintptr_t)real);                                   \
        assert((no ? (array) : (int *)-1) != 0);                                                   \
        CHECK_SENTINEL(array, 0);                                                                  \
        CHECK_SENTINEL(array, 1);                                                                  \
        CHECK_SENTINEL(array, -1);                                                                 \
        CHECK_SENTINEL(array, 0x123456789abc);                                                     \
    }

DEFINE_CHECK(check_local, int local[2], local)
DEFINE_CHECK(check_global, , global)
DEFINE_CHECK(check_shared, , (int *)shared)

// The loop's pointer comes from constants alone, and then meets a real address.
NOINLINE static void check_loop_of_constants(void) {
    char local[2], *end = (char *)16;
    for (int i = 0; i < rounds; i++)
        end = yes ? end + rounds : (char *)8;
    if (no)
        *(volatile char *)(end = local + yes) = 1;
    if (no)
        *(volatile char *)end = 2;
    expected = 25;
    assert((uintptr_t)end == expected);
}
// NOLINTEND(performance-no-int-to-ptr)

int main(void) {
    check_local();
    check_global();
    check_shared();
    check_loop_of_constants();
}
