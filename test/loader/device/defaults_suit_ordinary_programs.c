// With no flags there is room for a big local array, for recursion, and for a gibibyte of heap.
#include <assert.h>
#include <stdlib.h>

enum { ARRAY_SIZE = 64 << 10, FRAME_SIZE = 1 << 10, DEPTH = 24, BLOCK_SIZE = 1 << 30 };

__attribute__((noinline)) static int descend(int depth) {
    volatile char frame[FRAME_SIZE];
    frame[depth] = 1;
    return depth ? descend(depth - 1) + frame[depth] : 0;
}

static void use_both_ends(volatile char *memory, int size) {
    memory[0] = 1;
    memory[size - 1] = 2;
    assert(memory[0] == 1 && memory[size - 1] == 2);
}

int main(int argc, char **argv) {
    (void)argv;
    volatile char array[ARRAY_SIZE];
    use_both_ends(array, ARRAY_SIZE + 1 - argc);
    assert(descend(DEPTH * argc) == DEPTH);
    assert(array[argc - 1] == 1);

    char *block = malloc(BLOCK_SIZE);
    assert(block);
    use_both_ends(block, BLOCK_SIZE);
    free(block);
    return 0;
}
