// A function whose array may be too large for the private stack, as its argument says.
#include <stdlib.h>

__attribute__((noinline)) static int middle(int count) {
    volatile int values[count];
    for (int i = 0; i < count; i++)
        values[i] = i;
    return values[count / 2];
}

int main(int argc, char **argv) {
    return middle(atoi(argv[argc - 1])) != 4;
}
