// Once a stream knows its descriptor's offset, ftell and a seek within the buffer need no trip.
#include "libc/internal/host_call.h"
#include "libc/stdio/stream.h"

static int64_t tell(FILE *stream) {
    struct stream_file *file = &stream->file;
    int64_t unwritten = (int64_t)stream_unwritten(stream), offset = file->offset;
    if (file->appends && unwritten)
        offset = __lanec_backing_seek(stream, 0, SEEK_END);
    else if (!file->knows_offset)
        offset = __lanec_backing_seek(stream, 0, SEEK_CUR);
    if (offset < 0)
        return offset;
    offset += unwritten - (int64_t)stream_unread(stream);
    return offset < 0 ? -EINVAL : offset;
}

static bool seek_in_buffer(FILE *stream, int64_t offset, int origin) {
    const struct stream_file *file = &stream->file;
    int64_t size = stream->read_end - stream->buffer;
    // The program may change a memory stream's bytes, and then seek to read them again.
    if (!size || file->has_pushback || file->memory || !file->knows_offset || origin == SEEK_END)
        return false;
    // The offset that would name the end of the buffer.
    int64_t end = origin == SEEK_SET ? file->offset : (int64_t)stream_unread(stream);
    if (offset > end || offset < end - size)
        return false;
    stream->read_next = stream->read_end - (end - offset);
    return true;
}

static int64_t seek_in_file(FILE *stream, int64_t offset, int origin) {
    if (!__lanec_stream_drain(stream))
        return -errno;
    if (origin == SEEK_CUR && __builtin_sub_overflow(offset, stream_unread(stream), &offset))
        return -EINVAL;
    int64_t result = __lanec_backing_seek(stream, offset, origin);
    if (result >= 0) {
        __lanec_stream_reset(stream, STREAM_IDLE);
        stream->file.run = 0;
    }
    return result;
}

static int64_t seek(FILE *stream, int64_t offset, int origin) {
    if (origin != SEEK_SET && origin != SEEK_CUR && origin != SEEK_END)
        return -EINVAL;
    int64_t result =
        seek_in_buffer(stream, offset, origin) ? 0 : seek_in_file(stream, offset, origin);
    if (result < 0)
        return result;
    stream->file.at_end = false;
    return 0;
}

__attribute__((noinline)) int fseek(FILE *stream, long offset, int origin) {
    int64_t result = 0;
    WITH_STREAM(stream)
        result = seek(stream, offset, origin);
    return (int)result_or_errno(result);
}

__attribute__((noinline)) long ftell(FILE *stream) {
    int64_t result = 0;
    WITH_STREAM(stream)
        result = tell(stream);
    return result_or_errno(result);
}

void rewind(FILE *stream) {
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}

int fgetpos(FILE *restrict stream, fpos_t *restrict position) {
    long offset = ftell(stream);
    if (offset < 0)
        return -1;
    position->__offset = offset;
    return 0;
}

int fsetpos(FILE *stream, const fpos_t *position) {
    return fseek(stream, position->__offset, SEEK_SET);
}
