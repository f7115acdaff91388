#include "libc/format/sink.h"

// `stride` is 1 to copy bytes, 0 to repeat one.
__attribute__((noinline)) static void store(struct sink *sink, const char *bytes, size_t stride,
                                            size_t size) {
    sink->count += size;
    while (size > 0) {
        if (sink->next == sink->end && !(sink->flush && sink->flush(sink))) {
            sink->flush = NULL;
            return;
        }
        char *next = sink->next;
        size_t room = (size_t)(sink->end - next), piece = size < room ? size : room;
        sink->next += piece;
        size -= piece;
        for (char *end = next + piece; next != end; bytes += stride)
            *next++ = *bytes;
    }
}

void __lanec_sink_write(struct sink *sink, const char *bytes, size_t size) {
    if (size > 0)
        store(sink, bytes, 1, size);
}

void __lanec_sink_repeat(struct sink *sink, char byte, size_t times) {
    if (times > 0)
        store(sink, &byte, 0, times);
}

__attribute__((noinline)) const char *__lanec_sink_write_until(struct sink *sink, const char *text,
                                                               char stop) {
    // One pass while there is room, which is the usual case.
    char *next = sink->next, byte = *text;
    size_t copied = 0, room = (size_t)(sink->end - next);
    for (; (copied < room) & (byte != stop) & (byte != '\0'); byte = text[++copied])
        next[copied] = byte;
    if (copied > 0) {
        sink->next += copied;
        sink->count += copied;
    }
    const char *rest = text + copied, *end = rest;
    while (byte != stop && byte != '\0')
        byte = *++end;
    __lanec_sink_write(sink, rest, (size_t)(end - rest));
    return end;
}
