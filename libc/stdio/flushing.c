#include "libc/internal/ring.h"
#include "libc/stdio/memory_file.h"
#include "libc/stdio/stream.h"

void __lanec_stream_reset(FILE *stream, enum stream_direction direction) {
    if (!stream->buffer) {
        stream->buffer = stream->fallback + PUSHBACK_ROOM;
        stream->capacity = FALLBACK_CAPACITY;
    }
    bool fills = direction == STREAM_WRITING && stream->file.buffering == _IOFBF;
    stream->read_next = stream->write_next = stream->buffer;
    stream_set_ends(stream, stream->buffer, stream->buffer + (fills ? stream->capacity : 0));
    stream->file.has_pushback = false;
    lanec_store32(&stream->direction, direction, LANEC_DEVICE);
}

// Bytes that could not be written are dropped, so that the error is reported once.
bool __lanec_stream_drain(FILE *stream) {
    size_t size = stream_unwritten(stream);
    stream->write_next = stream->buffer;
    return !size || __lanec_backing_write(stream, stream->buffer, size) == size;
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
    int error = -__lanec_ring_flush((enum ring_stream)stream->file.ring);
    return !error || stream_fail(stream, error);
}

bool __lanec_stream_flush(FILE *stream) {
    struct stream_file *file = &stream->file;
    if (file->ring)
        return __lanec_stream_flush_ring(stream);
    if (!stream_is_open(stream))
        return stream_fail(stream, EBADF);
    bool succeeded = __lanec_stream_settle(stream);
    if (file->memory && file->memory->flush)
        file->memory->flush(file->memory);
    file->knows_offset = false; // The program may now move the descriptor itself.
    return succeeded;
}
