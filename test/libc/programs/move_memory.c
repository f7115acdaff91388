// Moves 64 KiB in the way its argument names; "nothing" gives the cost of the rest.
#include <string.h>

enum { SIZE = 64 * 1024 };

static _Alignas(16) char memory[2 * SIZE + 16];

int main(int argc, char **argv) {
    char *volatile start = memory;
    char method = argv[argc - 1][0];
    if (method == 'c')
        memcpy(start, start + SIZE, SIZE);
    else if (method == 'w') // aligned to words only
        memcpy(start, start + SIZE + 8, SIZE);
    else if (method == 'u')
        memmove(start + 16, start, SIZE);
    else if (method == 'd')
        memmove(start, start + 16, SIZE);
    else if (method == 's')
        memset(start, argc, SIZE);
}
