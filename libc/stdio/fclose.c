#include "libc/posix/file_calls.h"
#include "libc/stdio/stream.h"

#include <stdlib.h>

bool __lanec_stream_detach(FILE *stream) {
    bool succeeded = __lanec_stream_flush(stream);
    free(stream->file.memory);
    stream->file = (struct stream_file){.descriptor = NO_DESCRIPTOR};
    __lanec_stream_free_buffer(stream);
    __lanec_stream_reset(stream, STREAM_IDLE);
    return succeeded;
}

__attribute__((noinline)) int fclose(FILE *stream) {
    int descriptor = NO_DESCRIPTOR;
    bool was_open = false, succeeded = false;
    WITH_LOCK(&stream->lock) {
        descriptor = stream->file.descriptor;
        was_open = stream_is_open(stream);
        succeeded = __lanec_stream_detach(stream);
    }
    if (descriptor != NO_DESCRIPTOR)
        succeeded &= int_or_errno(__lanec_descriptor_call(OPCODE_CLOSE, descriptor, 0)) == 0;
    if (was_open)
        __lanec_stream_release(stream);
    return succeeded ? 0 : EOF;
}
