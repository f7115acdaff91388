// A lone thread's variable-length arrays may be large, or small, or now one and now the other.
// opt: -O0 -O1 -O2
#include <alloca.h>
#include <assert.h>
#include <setjmp.h>

enum { STEP = 1024 };

static volatile int sizes[] = {10, 1 << 20, 3000, 2 << 20};
static jmp_buf target;

__attribute__((noinline)) static void fill(volatile char *bytes, int size, int value) {
    for (int i = 0; i < size; i += STEP)
        bytes[i] = (char)value;
}

__attribute__((noinline)) static int count(const volatile char *bytes, int size, int value) {
    int found = 0;
    for (int i = 0; i < size; i += STEP)
        found += bytes[i] == value;
    return found == (size + STEP - 1) / STEP;
}

__attribute__((noinline)) static int in_scopes(int first) {
    int outer_size = sizes[first], good = 0;
    char outer[outer_size];
    fill(outer, outer_size, 99);
    for (int round = 0; round < 20; round++) {
        int size = sizes[(round + first) % 4];
        char inner[size];
        fill(inner, size, round);
        good += count(inner, size, round) && count(outer, outer_size, 99);
    }
    return good;
}

__attribute__((noinline)) static void jump_out(int size) {
    char *bytes = alloca((size_t)size);
    fill(bytes, size, 1);
    longjmp(target, count(bytes, size, 1));
}

int main(void) {
    for (int first = 0; first < 4; first++)
        assert(in_scopes(first) == 20);
    for (volatile int round = 0; round < 20; round++) {
        char kept[sizes[(round + 1) % 4]];
        fill(kept, (int)sizeof kept, 7);
        if (!setjmp(target))
            jump_out(sizes[round % 4]);
        assert(count(kept, (int)sizeof kept, 7));
    }
}
