// Prints its arguments, and exits with their count.
#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        printf("%d %s\n", i, argv[i]);
    return argc;
}
