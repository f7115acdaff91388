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
