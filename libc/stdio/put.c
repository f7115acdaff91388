// The functions that write bytes as they are.
#include "libc/internal/ring.h"
#include "libc/stdio/stream.h"

#include <string.h>

size_t __lanec_stream_put(lanec_lanes lanes, FILE *stream, const void *bytes, size_t size,
                          bool add_newline) {
    uint8_t ring = stream->file.ring;
    lanec_lanes ring_lanes = lanec_ballot(lanes, ring);
    if (ring) {
        __lanec_ring_write(ring_lanes, (enum ring_stream)ring, bytes, size, add_newline);
        return size + add_newline;
    }
    size_t count = 0;
    WITH_LOCK(&stream->lock) {
        count = stream_write(stream, bytes, size, add_newline);
        if (add_newline && count == size)
            count += stream_write(stream, "\n", 1, false);
    }
    return count;
}

size_t fwrite(const void *restrict items, size_t item_size, size_t count, FILE *restrict stream) {
    size_t size = stream_array_size(stream, item_size, count);
    if (!size)
        return 0;
    size_t written = __lanec_stream_put(lanec_active_lanes(), stream, items, size, false);
    return written == size ? count : written / item_size;
}

static int put_string(FILE *stream, const char *text, bool add_newline) {
    lanec_lanes lanes = lanec_active_lanes();
    size_t size = strlen(text);
    return __lanec_stream_put(lanes, stream, text, size, add_newline) == size + add_newline ? 1
                                                                                            : EOF;
}

int fputs(const char *restrict text, FILE *restrict stream) {
    return put_string(stream, text, false);
}

int puts(const char *text) {
    return put_string(stdout, text, true);
}

int __lanec_stream_put_byte(int character, FILE *stream) {
    unsigned char byte = (unsigned char)character;
    return __lanec_stream_put(lanec_active_lanes(), stream, &byte, 1, false) ? byte : EOF;
}

int fputc(int character, FILE *stream) {
    if (__builtin_expect(stream->write_next < stream->putc_end, true))
        return *stream->write_next++ = (unsigned char)character;
    return __lanec_stream_put_byte(character, stream);
}

int putc(int character, FILE *stream) {
    return fputc(character, stream);
}

int putchar(int character) {
    return fputc(character, stdout);
}
