// The caller's array is never used: it may be on a stack that other threads and exit cannot reach.
// Its size is where the stream's own buffer starts.
#include "libc/stdio/stream.h"

__attribute__((noinline)) int setvbuf(FILE *restrict stream, char *restrict array, int mode,
                                      size_t size) {
    (void)array;
    if (mode != _IOFBF && mode != _IOLBF && mode != _IONBF) {
        errno = EINVAL;
        return -1;
    }
    if (stream->kind->uses_ring)
        return 0;
    bool succeeded = false;
    WITH_STREAM(stream) {
        succeeded = __lanec_stream_settle(stream);
        stream->file.buffering = (uint8_t)mode;
        stream->file.run = size;
    }
    return succeeded ? 0 : -1;
}

void setbuf(FILE *restrict stream, char *restrict array) {
    setvbuf(stream, array, array ? _IOFBF : _IONBF, BUFSIZ);
}
