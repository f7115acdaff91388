// Prints 5 MiB, which is more than the output ring holds, as lines of x.
#include <stdio.h>
#include <string.h>

enum { LINES = 1280, LINE_BYTES = 4096 };

static char line[LINE_BYTES];

int main(void) {
    memset(line, 'x', LINE_BYTES - 1);
    for (int i = 0; i < LINES; i++)
        puts(line);
    return 0;
}
