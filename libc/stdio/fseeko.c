// long has 64 bits, so the ISO functions already reach every offset.
#include <stdio.h>

int fseeko(FILE *stream, off_t offset, int origin) {
    return fseek(stream, offset, origin);
}

off_t ftello(FILE *stream) {
    return ftell(stream);
}
