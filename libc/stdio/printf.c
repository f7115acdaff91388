// Output is formatted on the stack first, with no lock held. That gives the size for the ring, and
// most often the bytes too. What does not fit is formatted a second time, in pieces.
#include "libc/format/sink.h"
#include "libc/internal/ring.h"
#include "libc/stdio/stream.h"

struct printer {
    _Alignas(RING_WORD) char piece[256];
    struct sink sink;
    FILE *stream;
    struct ring_writer *writer; // NULL for a buffered stream
    bool failed;
};

static void deliver_piece(struct printer *printer, bool goes_on) {
    size_t size = (size_t)(printer->sink.next - printer->piece);
    printer->sink.next = printer->piece;
    if (printer->writer)
        __lanec_ring_append(printer->writer, printer->piece, size);
    else if (!printer->failed)
        printer->failed = stream_write(printer->stream, printer->piece, size, goes_on) != size;
}

static bool deliver_full_piece(struct sink *sink) {
    struct printer *printer = (void *)((char *)sink - offsetof(struct printer, sink));
    deliver_piece(printer, true);
    return !printer->failed;
}

static int format_pieces(struct printer *printer, bool (*flush)(struct sink *), const char *format,
                         va_list arguments) {
    printer->sink = (struct sink){
        .next = printer->piece, .end = printer->piece + sizeof printer->piece, .flush = flush};
    return __lanec_format(&printer->sink, format, arguments);
}

static void deliver(struct printer *printer, const char *format, va_list arguments) {
    if (printer->sink.count > sizeof printer->piece)
        format_pieces(printer, deliver_full_piece, format, arguments);
    deliver_piece(printer, false);
}

__attribute__((noinline)) int vfprintf(FILE *restrict stream, const char *restrict format,
                                       va_list arguments) {
    lanec_lanes lanes = lanec_active_lanes();
    struct printer printer;
    printer.stream = stream;
    printer.writer = NULL;
    printer.failed = false;
    int count = format_pieces(&printer, NULL, format, arguments);

    uint8_t ring = stream->file.ring;
    lanec_lanes ring_lanes = lanec_ballot(lanes, ring && count > 0);
    if (count <= 0)
        return count;
    if (ring) {
        struct ring_writer writer;
        printer.writer = &writer;
        WITH_RING(&writer, ring_lanes, (enum ring_stream)ring, (size_t)count)
            deliver(&printer, format, arguments);
        return count;
    }
    WITH_LOCK(&stream->lock)
        deliver(&printer, format, arguments);
    return printer.failed ? -1 : count;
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
