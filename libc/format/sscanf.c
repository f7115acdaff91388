#include "libc/format/source.h"
#include <stdio.h>

int vsscanf(const char *restrict text, const char *restrict format, va_list arguments) {
    struct source source = string_source(text);
    return __lanec_scan(&source, format, arguments);
}

int sscanf(const char *restrict text, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = vsscanf(text, format, arguments);
    va_end(arguments);
    return assigned;
}
