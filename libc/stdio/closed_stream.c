// A stream that is not open. Its mode allows nothing, so every call fails with EBADF.
#include "libc/stdio/stream.h"

#include <stdlib.h>

static struct stream_result refuse_flush(FILE *stream) {
    (void)stream;
    return (struct stream_result){.error = EBADF};
}

// Output takes the lock, and so waits for a freopen that is under way.
const struct stream_kind __lanec_closed_stream = {LOCKED_OUTPUT, .publish = refuse_flush};

bool __lanec_stream_detach(FILE *stream) {
    bool succeeded = __lanec_stream_flush(stream);
    if (stream->kind->close)
        succeeded &= !stream->kind->close(stream).error;
    free(stream->file.memory);
    stream->kind = &__lanec_closed_stream;
    stream->file = (struct stream_file){.descriptor = NO_DESCRIPTOR};
    __lanec_stream_reset(stream, STREAM_IDLE);
    __lanec_stream_free_buffer(stream);
    return succeeded;
}
