// Thread 2 of block 1 writes through a null pointer, two calls deep.
#include <lanec/gpu.h>

static int *volatile nowhere;

__attribute__((noinline)) static void scribble(void) {
    *nowhere = 1;
}

int main(void) {
    if (lanec_thread_index() == 6)
        scribble();
    return 0;
}
