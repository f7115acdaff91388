#include "libc/format/sink.h"
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

int vsnprintf(char *restrict buffer, size_t size, const char *restrict format, va_list arguments) {
    struct sink sink = {0};
    if (size > 0) {
        sink.next = buffer;
        sink.end = buffer + (size - 1 < INT_MAX ? size - 1 : INT_MAX);
    }
    int count = __lanec_format(&sink, format, arguments);
    if (size > 0)
        *sink.next = '\0';
    return count;
}

int snprintf(char *restrict buffer, size_t size, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return count;
}

int vsprintf(char *restrict buffer, const char *restrict format, va_list arguments) {
    return vsnprintf(buffer, SIZE_MAX, format, arguments);
}

int sprintf(char *restrict buffer, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vsprintf(buffer, format, arguments);
    va_end(arguments);
    return count;
}
