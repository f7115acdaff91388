#include "libc/stdio/stream.h"

#include <string.h>

static bool must_drain(const FILE *stream, const void *bytes, size_t size, bool goes_on) {
    if (stream->file.buffering == _IOLBF)
        return memchr(bytes, '\n', size);
    return stream->file.buffering == _IONBF && !goes_on;
}

// A call's bytes are not split between two writes if the buffer can hold them, so lines that
// several streams append to one file stay whole.
size_t __lanec_stream_write(FILE *stream, const void *bytes, size_t size, bool goes_on) {
    if (stream->direction != STREAM_WRITING && !__lanec_stream_settle(stream))
        return 0;
    bool is_last_unbuffered = stream->file.buffering == _IONBF && !goes_on;
    // Read-ahead is left only if it came from a pipe or terminal, and then it keeps the buffer.
    if (stream->file.memory || stream_unread(stream) ||
        (is_last_unbuffered && !stream_unwritten(stream)))
        return __lanec_backing_write(stream, bytes, size);

    if (stream->direction != STREAM_WRITING)
        __lanec_stream_reset(stream, STREAM_WRITING);
    if (size > stream->capacity - stream_unwritten(stream)) {
        if (!__lanec_stream_drain(stream))
            return 0;
        __lanec_stream_fit_buffer(stream, size);
        if (size > stream->capacity)
            return __lanec_backing_write(stream, bytes, size);
    }
    memcpy(stream->write_next, bytes, size);
    stream->write_next += size;
    return !must_drain(stream, bytes, size, goes_on) || __lanec_stream_drain(stream) ? size : 0;
}
