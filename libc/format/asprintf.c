#include "libc/format/sink.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int vasprintf(char **restrict text, const char *restrict format, va_list arguments) {
    struct sink sink;
    sink_begin(&sink, NULL);
    int length = __lanec_format(&sink, format, arguments);
    *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (!*text)
        return -1;
    if (length >= SINK_CAPACITY)
        return vsnprintf(*text, (size_t)length + 1, format, arguments);
    memcpy(*text, sink.words, (size_t)length + 1);
    return length;
}

int asprintf(char **restrict text, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}
