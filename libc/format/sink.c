#include "libc/format/sink.h"
#include <string.h>

__attribute__((noinline)) uint64_t *__lanec_sink_pass_on(struct sink *sink) {
    if (sink->take && !sink->take(sink, SINK_CAPACITY))
        sink->take = NULL;
    sink->passed += SINK_CAPACITY;
    return sink->words;
}

__attribute__((noinline)) void __lanec_sink_add(struct sink *sink, uint64_t chars, uint32_t size) {
    sink_add_at(sink, &sink->place, chars, 8 * size);
}

// Once text has outgrown a sink that nothing takes from, its bytes no longer matter.
static bool only_counts(const struct sink *sink, size_t size) {
    return size >= SINK_CAPACITY && !sink->take;
}

__attribute__((noinline)) void __lanec_sink_write(struct sink *sink, const char *bytes,
                                                  size_t size) {
    if (only_counts(sink, size)) {
        sink->passed += size;
        return;
    }
    struct sink_place place = sink->place;
    while (size) {
        uint32_t piece = WORD - (uintptr_t)bytes % WORD;
        if (piece == WORD)
            for (; size > WORD; bytes += WORD, size -= WORD)
                sink_add_at(sink, &place, word_at(bytes), 64);
        piece = size < piece ? (uint32_t)size : piece;
        sink_add_at(sink, &place, first_bytes(rest_of_word(bytes), piece), 8 * piece);
        bytes += piece;
        size -= piece;
    }
    sink->place = place;
}

// Most strings are short. The rest of a long one is cheaper to measure first.
__attribute__((noinline)) void __lanec_sink_write_string(struct sink *sink, const char *text) {
    enum { SHORT_STRING = 4 * WORD };
    struct sink_place place = sink->place;
    uint32_t size = 0;
    while (text[size] && size < SHORT_STRING)
        size += sink_add_until(sink, &place, text + size, '\0');
    sink->place = place;
    if (text[size])
        __lanec_sink_write(sink, text + size, strlen(text + size));
}

__attribute__((noinline)) static void repeat(struct sink *sink, uint64_t chars, size_t times) {
    for (; times > WORD; times -= WORD) {
        if (only_counts(sink, times)) {
            sink->passed += times;
            return;
        }
        __lanec_sink_add(sink, chars, WORD);
    }
    sink_add_at(sink, &sink->place, first_bytes(chars, (uint32_t)times), 8 * (uint32_t)times);
}

void __lanec_sink_repeat(struct sink *sink, char byte, size_t times) {
    if (times > 0)
        repeat(sink, in_every_byte(byte), times);
}
