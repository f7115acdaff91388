#include "libc/stdio/stream.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_LINE = 128 };

static bool reserve(char **line, size_t *capacity, size_t needed) {
    if (*line && needed <= *capacity)
        return true;
    size_t size = needed < SMALLEST_LINE ? SMALLEST_LINE : needed + needed / 2;
    char *grown = realloc(*line, size);
    if (!grown)
        return false;
    *line = grown;
    *capacity = size;
    return true;
}

static ssize_t read_delimited(FILE *stream, char **line, size_t *capacity, char delimiter) {
    size_t length = 0, size;
    while ((size = stream_span(stream, delimiter, SIZE_MAX))) {
        if (!reserve(line, capacity, length + size + 1)) {
            stream_fail(stream, ENOMEM);
            return -1;
        }
        memcpy(*line + length, stream->read_next, size);
        stream->read_next += size;
        length += size;
        (*line)[length] = '\0';
        if ((*line)[length - 1] == delimiter)
            break;
    }
    return length ? (ssize_t)length : -1;
}

__attribute__((noinline)) ssize_t getdelim(char **restrict line, size_t *restrict capacity,
                                           int delimiter, FILE *restrict stream) {
    ssize_t length = -1;
    if (!line || !capacity)
        stream_fail(stream, EINVAL);
    else
        WITH_STREAM(stream)
            length = read_delimited(stream, line, capacity, (char)delimiter);
    return length;
}
