#include "libc/format/array_sink.h"
#include <string.h>

bool __lanec_take_into_array(struct sink *sink, uint16_t size) {
    struct array_sink *array = (struct array_sink *)sink;
    size_t stored = size < array->room ? size : array->room;
    char *to = array->next;
    array->next += stored;
    array->room -= stored;
    memcpy(to, sink->words, stored);
    return array->room;
}
