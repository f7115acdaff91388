// The calls that the standard streams make on a FILE, beside C's.
#include "libc/cxx/support/support.h"
#include "libc/stdio/registry.h"

struct field_text {
    struct long_text whole;
    const struct stream_field *field;
    struct sink sink;
};

struct number_text {
    struct field_text text;
    const char *format;
    int precision;
    double magnitude;
};

static struct sink *begin(struct field_text *text, sink_taker *take, void *destination) {
    sink_begin(&text->sink, take);
    text->sink.destination = destination;
    return &text->sink;
}

static struct stream_result finish(struct sink *sink) {
    sink_finish(sink);
    return (struct stream_result){.count = sink_count(sink)};
}

static bool put(FILE *stream, struct field_text *text, const struct stream_field *field) {
    text->field = field;
    text->whole.size = field->size + field->padding;
    return stream->kind->put_long(stream, &text->whole).count == text->whole.size;
}

static struct stream_result spell_field(struct long_text *whole, sink_taker *take,
                                        void *destination) {
    struct field_text *text = (struct field_text *)whole;
    const struct stream_field *field = text->field;
    struct sink *sink = begin(text, take, destination);
    __lanec_sink_write(sink, field->text, field->split);
    __lanec_sink_repeat(sink, field->fill, field->padding);
    __lanec_sink_write(sink, field->text + field->split, field->size - field->split);
    return finish(sink);
}

__attribute__((noinline)) static bool put_padded(FILE *stream, const struct stream_field *field) {
    struct field_text text;
    text.whole.spell = spell_field;
    return put(stream, &text, field);
}

bool __lanec_put_field(FILE *stream, const struct stream_field *field) {
    if (field->padding)
        return put_padded(stream, field);
    return !field->size ||
           stream->kind->put(stream, field->text, field->size, false) == field->size;
}

static void print(struct sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __lanec_format(sink, format, arguments);
    va_end(arguments);
}

static void pad_at(struct sink *sink, const struct stream_field *field, size_t split) {
    __lanec_sink_repeat(sink, field->fill, field->split == split ? field->padding : 0);
}

static struct stream_result spell_number(struct long_text *whole, sink_taker *take,
                                         void *destination) {
    struct number_text *number = (struct number_text *)whole;
    const struct stream_field *field = number->text.field;
    struct sink *sink = begin(&number->text, take, destination);
    pad_at(sink, field, 0);
    __lanec_sink_write(sink, field->text, *field->text == '-' || *field->text == '+');
    pad_at(sink, field, 1);
    print(sink, number->format, number->precision, number->magnitude);
    pad_at(sink, field, field->size);
    return finish(sink);
}

__attribute__((noinline)) bool __lanec_put_long_number(FILE *stream,
                                                       const struct stream_field *field,
                                                       const char *format, int precision,
                                                       double magnitude) {
    struct number_text number = {{.whole.spell = spell_number}, format, precision, magnitude};
    return put(stream, &number.text, field);
}

// stdout leaves the ring only in a program that opens files.
bool __lanec_flush_unless_ring(FILE *stream) {
    bool succeeded = true;
    if (__lanec_flush_all_streams && !stream->kind->uses_ring)
        WITH_STREAM(stream)
            succeeded = __lanec_stream_flush(stream);
    return succeeded;
}

__attribute__((noinline)) static int peek_in_turn(FILE *stream) {
    int byte = EOF;
    WITH_STREAM(stream)
        if (stream_unread(stream) || __lanec_stream_refill(stream))
            byte = *stream->read_next;
    return byte;
}

int __lanec_peek_byte(FILE *stream) {
    if (may_skip_stream_locks() && stream->read_next < stream->getc_end)
        return *stream->read_next;
    return peek_in_turn(stream);
}
