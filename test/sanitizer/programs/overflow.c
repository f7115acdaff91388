#include <limits.h>
#include <stdio.h>

int main(int argc, char **argv) {
    printf("%d\n", INT_MAX + argc);
    return !argv;
}
