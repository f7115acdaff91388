// Output is formatted on the stack first, with no lock held. That gives its size, and most often
// its bytes too. What does not fit is formatted a second time, in pieces.
#include "libc/format/sink.h"
#include "libc/stdio/stream.h"

struct formatted_text {
    struct long_text text;
    struct sink *sink;
    const char *format;
    va_list arguments;
};

static struct stream_result spell(struct long_text *text, sink_taker *take, void *destination) {
    struct formatted_text *formatted = (struct formatted_text *)text;
    struct sink *sink = formatted->sink;
    sink_begin(sink, take);
    sink->destination = destination;
    __lanec_format(sink, formatted->format, formatted->arguments);
    sink_finish(sink);
    return (struct stream_result){.count = sink_count(sink)};
}

__attribute__((noinline)) int vfprintf(FILE *restrict stream, const char *restrict format,
                                       va_list arguments) {
    lanec_lanes lanes = lanec_active_lanes();
    struct sink sink;
    sink_begin(&sink, NULL);
    int count = __lanec_format(&sink, format, arguments);
    lanec_sync_lanes(lanes); // so that different texts still go together
    if (count <= 0)
        return count;
    size_t size = (size_t)count;
    if (size < SINK_CAPACITY)
        return stream->kind->put(stream, sink.words, size, false) == size ? count : -1;

    struct formatted_text formatted = {{size, spell}, &sink, .format = format};
    va_copy(formatted.arguments, arguments);
    size_t taken = stream->kind->put_long(stream, &formatted.text).count;
    va_end(formatted.arguments);
    return taken == size ? count : -1;
}

int vprintf(const char *restrict format, va_list arguments) {
    return vfprintf(stdout, format, arguments);
}

int fprintf(FILE *restrict stream, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(stream, format, arguments);
    va_end(arguments);
    return count;
}

int printf(const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(stdout, format, arguments);
    va_end(arguments);
    return count;
}
