// A choice between the addresses of locals picks the right one. On AMD, LLVM 22 would overwrite the
// condition while it computes the second address.
// opt: -O0 -O1 -O2 -O3
#include <assert.h>
#include <stdint.h>

#define APART __attribute__((noinline))

APART static void put(int *total, int value) {
    *total += value;
}

APART static void sums_by_parity(void) {
    int even[32] = {0}, odd[32] = {0};
#pragma nounroll
    for (int i = 0; i < 10; i++)
        put(i & 1 ? odd : even, i);
    assert(even[0] == 20 && odd[0] == 25);
}

APART static void double_buffer(void) {
    double a[64], b[64];
    for (int i = 0; i < 64; i++)
        a[i] = b[i] = i == 32;
    for (int step = 0; step < 101; step++) {
        double *from = step & 1 ? b : a, *to = step & 1 ? a : b;
        for (int i = 1; i < 63; i++)
            to[i] = (from[i - 1] + from[i] + from[i + 1]) / 3;
    }
    assert((int)(a[32] * 1e6 + 0.5) == 48769 && (int)(b[32] * 1e6 + 0.5) == 48528);
}

APART static void count(char *bytes) {
    ++*bytes;
}

// While it keeps the condition, LLVM parks it in the lowest bit of the address.
APART static void odd_addresses(void) {
    char first[3] = {0}, second[3] = {0}, third[1] = {0}, fourth[5] = {0};
#pragma nounroll
    for (int i = 0; i < 9; i++) {
        count(i & 1 ? first : second);
        count(i & 2 ? third : fourth);
        count(i & 4 ? second : third);
    }
    assert(first[0] == 4 && second[0] == 9 && third[0] == 9 && fourth[0] == 5);
}

// An add with carry reads the same bit.
APART static void carries_into_an_address(void) {
    char before[64] = {0}, counts[4] = {0};
    count(before);
#pragma nounroll
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t sum;
        count(counts + __builtin_add_overflow(i, UINT32_MAX - 5, &sum));
    }
    assert(counts[0] == 6 && counts[1] == 3);
}

int main(void) {
    sums_by_parity();
    double_buffer();
    odd_addresses();
    carries_into_an_address();
}
