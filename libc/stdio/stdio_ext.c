// build: compact
#include "libc/stdio/stream.h"

#include <stdio_ext.h>

int __freadable(FILE *stream) {
    return stream->file.readable;
}

int __fwritable(FILE *stream) {
    return stream->file.writable;
}

static enum stream_direction direction_of(const FILE *stream) {
    return lanec_load32(&stream->direction, LANEC_DEVICE);
}

int __freading(FILE *stream) {
    return stream->file.readable &&
           (!stream->file.writable || direction_of(stream) == STREAM_READING);
}

int __fwriting(FILE *stream) {
    return stream->file.writable &&
           (!stream->file.readable || direction_of(stream) == STREAM_WRITING);
}

int __flbf(FILE *stream) {
    return stream->file.buffering == _IOLBF;
}

size_t __fbufsize(FILE *stream) {
    size_t size = 0;
    WITH_STREAM(stream)
        size = stream->buffer && stream->file.buffering != _IONBF ? stream->capacity : 0;
    return size;
}

// A stream that uses the ring holds nothing back, so for it this is 0, and there is none to purge.
size_t __fpending(FILE *stream) {
    size_t size = 0;
    WITH_STREAM(stream)
        size = stream_unwritten(stream);
    return size;
}

void __fpurge(FILE *stream) {
    WITH_STREAM(stream) {
        if (stream->direction != STREAM_IDLE)
            __lanec_stream_reset(stream, STREAM_IDLE);
    }
}

size_t __freadahead(FILE *stream) {
    size_t size = 0;
    WITH_STREAM(stream)
        size = stream_unread(stream);
    return size;
}

// The caller reads the buffer itself, so it must be the stream's only user or hold it by flockfile.
const char *__freadptr(FILE *stream, size_t *size) {
    if (!stream_unread(stream))
        return NULL;
    *size = stream_unread(stream);
    return (const char *)stream->read_next;
}

void __freadptrinc(FILE *stream, size_t count) {
    stream->read_next += count;
}

void __fseterr(FILE *stream) {
    stream->file.failed = true;
}

// Locks that a lone thread does not need are skipped already.
int __fsetlocking(FILE *stream, int wanted) {
    (void)stream;
    (void)wanted;
    return FSETLOCKING_INTERNAL;
}

// C lets any stream be flushed early.
void _flushlbf(void) {
    fflush(NULL);
}
