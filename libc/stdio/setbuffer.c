#include <stdio.h>

void setbuffer(FILE *restrict stream, char *restrict array, size_t size) {
    setvbuf(stream, array, array ? _IOFBF : _IONBF, size);
}

void setlinebuf(FILE *stream) {
    setvbuf(stream, NULL, _IOLBF, 0);
}
