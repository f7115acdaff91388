// An array that takes half of an RTX 4090, since every thread that the card could hold gets one.
#include <stdio.h>

int main(void) {
    char line[64 << 10];
    return !fgets(line, sizeof line, stdin) || fputs(line, stdout) < 0;
}
