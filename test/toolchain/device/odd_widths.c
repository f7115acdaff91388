// Integers of any width have every operation, rotates included.
// opt: -O0 -O1 -O2 -O3
#include <assert.h>

typedef unsigned __int128 wide;

static volatile wide seed = (wide)0x0fedcba987654321 << 64 | 0x0123456789abcdef;
static volatile unsigned counts[] = {0, 13, 71, 72, 127};

// Compares each result with the same on 128 bits.
#define CHECK_WIDTH(bits)                                                                          \
    __attribute__((noinline)) static void check_##bits(unsigned count) {                           \
        typedef unsigned _BitInt(bits) odd;                                                        \
        const wide mask = ~(wide)0 >> (128 - (bits)), a = seed & mask, b = seed / 977 & mask;      \
        unsigned by = count % (bits);                                                              \
        wide left = by ? (a << by | b >> ((bits) - by)) & mask : a;                                \
        wide right = by ? (a << ((bits) - by) | b >> by) & mask : b;                               \
        assert(__builtin_elementwise_fshl((odd)a, (odd)b, (odd)count) == left);                    \
        assert(__builtin_elementwise_fshr((odd)a, (odd)b, (odd)count) == right);                   \
        assert((odd)a / (odd)(count + 1) == a / (count + 1));                                      \
        odd product;                                                                               \
        assert(__builtin_mul_overflow((odd)a, (odd)count, &product) ==                             \
               (count && a > mask / count));                                                       \
        assert((double)(odd)a == (double)a && (odd)(double)count == count);                        \
    }

CHECK_WIDTH(24)
CHECK_WIDTH(72)
CHECK_WIDTH(127)

int main(void) {
    for (unsigned i = 0; i < sizeof counts / sizeof *counts; i++)
        check_24(counts[i]), check_72(counts[i]), check_127(counts[i]);
}
