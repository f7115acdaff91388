#include <lanec/gpu.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (lanec_thread_index() == 0)
        printf("hello, %s: %d %5.2f %g\n", argv[argc - 1], argc, argc * 1.5, 1e-9 * argc);
}
