#include "libc/internal/link_step/output.h"
#include "libc/stdio/registry.h"
#include "libc/threads/cancel.h"

static bool flush_all(void) {
    lanec_lanes lanes = active_lanes_of_process();
    bool succeeded = !flush_registered_streams();
    lanec_sync_lanes(lanes);
    if (stdout->kind->uses_ring)
        succeeded &= __lanec_stream_flush_ring(stdout);
    if (stderr->kind->uses_ring)
        succeeded &= __lanec_stream_flush_ring(stderr);
    return succeeded;
}

__attribute__((noinline)) int fflush(FILE *stream) {
    test_cancel();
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

__attribute__((noinline)) static void ignore_error(FILE *stream) {
    int error = errno;
    if (!stream && __lanec_flush_all_streams)
        __lanec_ignore_errors_of_files(error);
    __lanec_stream_ignore_error(stream ? stream : stdout, error);
    __lanec_stream_ignore_error(stream ? stream : stderr, error);
}

int __lanec_unchecked_fflush(void *stream) {
    if (fflush(stream) != 0)
        ignore_error(stream);
    return 0;
}
