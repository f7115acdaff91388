// The functions that read bytes as they are.
#include "libc/stdio/stream.h"

#include <string.h>

__attribute__((noinline)) static int get_byte_in_turn(FILE *stream) {
    int byte = EOF;
    WITH_STREAM(stream)
        byte = stream_get_byte(stream);
    return byte;
}

// Where each lane has a stream to itself, its lock is free and its byte is at hand.
__attribute__((noinline)) static int get_byte_locked(FILE *stream) {
    lanec_lanes lanes = lanec_active_lanes();
    int byte = EOF;
    if (lock_try(stream_lock(stream))) {
        if (stream_unread(stream))
            byte = *stream->read_next++;
        lock_release(stream_lock(stream));
    }
    lanec_sync_lanes(lanes);
    return byte != EOF ? byte : get_byte_in_turn(stream);
}

int fgetc(FILE *stream) {
    if (__builtin_expect(may_skip_stream_locks() && stream->read_next < stream->getc_end, true))
        return *stream->read_next++;
    return get_byte_locked(stream);
}

int getc(FILE *stream) {
    return fgetc(stream);
}

int getchar(void) {
    return fgetc(stdin);
}

__attribute__((noinline)) int ungetc(int character, FILE *stream) {
    if (character == EOF)
        return EOF;
    bool succeeded = false;
    WITH_STREAM(stream)
        succeeded = __lanec_stream_push_back(stream, (unsigned char)character);
    return succeeded ? (unsigned char)character : EOF;
}

__attribute__((noinline)) size_t fread(void *restrict items, size_t item_size, size_t count,
                                       FILE *restrict stream) {
    size_t size = stream_array_size(stream, item_size, count), done = 0;
    if (!size)
        return 0;
    WITH_STREAM(stream)
        done = __lanec_stream_read(stream, items, size);
    return done == size ? count : done / item_size;
}

static bool read_line(FILE *stream, char *line, size_t limit) {
    size_t length = 0;
    while (length < limit && (!length || line[length - 1] != '\n')) {
        size_t size = stream_span(stream, '\n', limit - length);
        if (!size && (!length || !stream->file.at_end))
            return false;
        if (!size)
            break;
        memcpy(line + length, stream->read_next, size);
        stream->read_next += size;
        length += size;
    }
    line[length] = '\0';
    return true;
}

__attribute__((noinline)) char *fgets(char *restrict line, int capacity, FILE *restrict stream) {
    if (capacity <= 0)
        return NULL;
    bool succeeded = false;
    WITH_STREAM(stream)
        succeeded = read_line(stream, line, (size_t)capacity - 1);
    return succeeded ? line : NULL;
}
