// Thread 70 of block 1 goes wrong in the way that the argument's first letter chooses.
#include <lanec/gpu.h>

static int *volatile null;
static void (*volatile no_function)(void);

__attribute__((noinline)) static int recurse(int depth) {
    volatile int frame[16] = {depth};
    return depth ? recurse(depth + 1) + frame[1] : 0;
}

static inline void store_through(int *pointer) {
    *pointer = 1; // line 13
}

__attribute__((noinline)) static void go_wrong(char how) {
    uint32_t on_stack = 0;
    if (how == 'n')
        store_through(null); // line 19
    if (how == 'c')
        no_function();
    if (how == 'r')
        recurse(1);
    if (how == 'a')
        __asm__ volatile("flat_atomic_add %0, %1" ::"v"(&on_stack), "v"(1) : "memory");
    if (how == 't')
        __builtin_trap();
    if (how == 'u')
        __asm__ volatile("v_cubeid_f32 v0, v0, v0, v0" ::: "v0");
    if (how == 'g')
        __asm__ volatile(".long 0xffffffff");
}

int main(int argc, char **argv) {
    if (argc > 1 && lanec_block_index() == 1 && lanec_index_in_block() == 70)
        go_wrong(argv[1][0]); // line 36
}
