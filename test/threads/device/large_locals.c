// Arrays that no card has room for on every thread's stack, in a program that starts no thread.
// run:
// run: --blocks 2 --threads 3
// opt: -O0 -O2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdlib.h>

enum { MIB = 1 << 20, STEP = 4096 };

__attribute__((noinline)) static void fill(volatile char *bytes, int size, char value) {
    for (int i = 0; i < size; i += STEP)
        bytes[i] = value;
}

__attribute__((noinline)) static void expect(const volatile char *bytes, int size, char value) {
    for (int i = 0; i < size; i += STEP)
        assert(bytes[i] == value);
}

static void nest(int depth) {
    char fixed[MIB], varying[depth ? MIB / depth : 100],
        mark = (char)(depth + 8 * (int)lanec_thread_index());
    fill(fixed, MIB, mark);
    fill(varying, (int)sizeof varying, (char)~mark);
    if (depth)
        nest(depth - 1);
    expect(fixed, MIB, mark);
    expect(varying, (int)sizeof varying, (char)~mark);
}

__attribute__((constructor, destructor)) static void outside_main(void) {
    nest(1);
}

int main(void) {
    for (int i = 0; i < 3; i++)
        nest(3);
}
