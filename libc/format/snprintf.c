#include "libc/format/array_sink.h"
#include <limits.h>
#include <stdio.h>

__attribute__((noinline)) int vsnprintf(char *restrict buffer, size_t size,
                                        const char *restrict format, va_list arguments) {
    struct array_sink array;
    array_sink_begin(&array, buffer, size > INT_MAX ? INT_MAX : size - (size > 0));
    int count = __lanec_format(&array.sink, format, arguments);
    char *end = array_sink_finish(&array);
    if (size > 0)
        *end = '\0';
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
