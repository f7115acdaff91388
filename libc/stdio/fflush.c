#include "libc/stdio/stream.h"

struct stream_result (*__lanec_flush_registered_streams)(void);

static bool flush_all(void) {
    lanec_lanes lanes = lanec_active_lanes();
    bool succeeded = !__lanec_flush_registered_streams || !__lanec_flush_registered_streams().error;
    lanec_sync_lanes(lanes);
    if (stdout->kind->uses_ring)
        succeeded &= __lanec_stream_flush_ring(stdout);
    if (stderr->kind->uses_ring)
        succeeded &= __lanec_stream_flush_ring(stderr);
    return succeeded;
}

__attribute__((noinline)) int fflush(FILE *stream) {
    bool succeeded = false;
    if (!stream)
        succeeded = flush_all();
    else if (stream->kind->uses_ring)
        succeeded = __lanec_stream_flush_ring(stream);
    else
        WITH_STREAM(stream)
            succeeded = __lanec_stream_flush(stream);
    return succeeded ? 0 : EOF;
}
