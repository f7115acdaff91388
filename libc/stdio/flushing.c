#include "libc/internal/ring.h"
#include "libc/stdio/stream.h"

void __lanec_stream_reset(FILE *stream, enum stream_direction direction) {
    if (!stream->buffer) {
        stream->buffer = stream->fallback + PUSHBACK_ROOM;
        stream->capacity = FALLBACK_CAPACITY;
    }
    stream->read_next = stream->buffer;
    stream_set_read_end(stream, stream->buffer);
    stream_set_room(stream, NULL, NULL);
    stream->file.has_pushback = false;
    lanec_store32(&stream->direction, direction, LANEC_DEVICE);
}

// Bytes that could not be written are dropped, so that the error is reported once.
bool __lanec_stream_drain(FILE *stream) {
    size_t size = stream_unwritten(stream);
    const unsigned char *bytes = stream->write_start;
    stream_set_room(stream, NULL, NULL);
    return !size || __lanec_backing_write(stream, bytes, size) == size;
}

bool __lanec_stream_settle(FILE *stream) {
    bool succeeded = __lanec_stream_drain(stream);
    int64_t unread = (int64_t)stream_unread(stream);
    int64_t result = unread ? __lanec_backing_seek(stream, -unread, SEEK_CUR) : 0;
    if (result == -ESPIPE) // What came from a pipe cannot be read again, so it is kept.
        return true;
    __lanec_stream_reset(stream, STREAM_IDLE);
    // Pushback may reach before the start of the file.
    return result < 0 && result != -EINVAL ? stream_fail(stream, (int)-result) : succeeded;
}

bool __lanec_stream_flush_ring(FILE *stream) {
    int error = -__lanec_ring_flush(stream->ring);
    return !error || stream_fail(stream, error);
}

bool __lanec_stream_flush(FILE *stream) {
    const struct stream_kind *kind = stream->kind;
    if (kind->uses_ring)
        return __lanec_stream_flush_ring(stream);
    bool succeeded = __lanec_stream_settle(stream);
    stream->file.knows_offset = false; // The program may now move the descriptor itself.
    int error = kind->publish ? kind->publish(stream).error : 0;
    return error ? stream_fail(stream, error) : succeeded;
}
