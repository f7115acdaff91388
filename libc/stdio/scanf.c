// The engine reads straight from the stream's buffer.
#include "libc/format/source.h"
#include "libc/stdio/stream.h"

struct stream_source {
    struct source source;
    FILE *stream;
};

static bool refill(struct source *source) {
    FILE *stream = ((struct stream_source *)source)->stream;
    stream->read_next = stream->read_end;
    bool has_more = __lanec_stream_refill(stream);
    source->next = stream->read_next;
    source->end = stream->read_end;
    return has_more;
}

static int scan(FILE *stream, const char *format, va_list arguments) {
    struct stream_source input = {source_of(stream->read_next, stream->read_end, refill), stream};
    int count = __lanec_scan(&input.source, format, arguments);
    stream->read_next = (unsigned char *)input.source.next;
    return count;
}

__attribute__((noinline)) int vfscanf(FILE *restrict stream, const char *restrict format,
                                      va_list arguments) {
    int count = EOF;
    WITH_STREAM(stream)
        count = scan(stream, format, arguments);
    return count;
}

int vscanf(const char *restrict format, va_list arguments) {
    return vfscanf(stdin, format, arguments);
}

int fscanf(FILE *restrict stream, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vfscanf(stream, format, arguments);
    va_end(arguments);
    return count;
}

int scanf(const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vfscanf(stdin, format, arguments);
    va_end(arguments);
    return count;
}
