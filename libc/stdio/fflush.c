#include "libc/stdio/stream.h"

// Set by the registry, so that a program that opens no file does not link it.
bool (*__lanec_flush_registered_streams)(void);

static bool flush_all(void) {
    bool succeeded = !__lanec_flush_registered_streams || __lanec_flush_registered_streams();
    if (stdout->file.ring)
        succeeded &= __lanec_stream_flush_ring(stdout);
    if (stderr->file.ring)
        succeeded &= __lanec_stream_flush_ring(stderr);
    return succeeded;
}

__attribute__((noinline)) int fflush(FILE *stream) {
    bool succeeded = false;
    if (!stream)
        succeeded = flush_all();
    else if (stream->file.ring)
        succeeded = __lanec_stream_flush_ring(stream);
    else
        WITH_LOCK(&stream->lock)
            succeeded = __lanec_stream_flush(stream);
    return succeeded ? 0 : EOF;
}
