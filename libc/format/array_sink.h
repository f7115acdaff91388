// A sink that fills an array, and only counts what does not fit.
#ifndef LIBC_FORMAT_ARRAY_SINK_H
#define LIBC_FORMAT_ARRAY_SINK_H

#include "libc/format/sink.h"

struct array_sink {
    struct sink sink;
    char *next;
    size_t room;
};

bool __lanec_take_into_array(struct sink *sink, uint16_t size);

static inline void array_sink_begin(struct array_sink *array, char *bytes, size_t room) {
    sink_begin(&array->sink, room ? __lanec_take_into_array : NULL);
    array->next = bytes;
    array->room = room;
}

// Returns the end of what was stored.
static inline char *array_sink_finish(struct array_sink *array) {
    if (array->room)
        __lanec_take_into_array(&array->sink, sink_held(&array->sink));
    return array->next;
}

#endif
