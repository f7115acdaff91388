#include "libc/stdio/stream.h"

int fileno(FILE *stream) {
    if (stream->file.descriptor == NO_DESCRIPTOR)
        errno = EBADF;
    return stream->file.descriptor;
}
