#include "libc/format/source.h"
#include "libc/string/length.h"
#include <stdio.h>

// Looks only a little ahead, so that walking a long string with %n stays linear.
static bool look_ahead(struct source *source) {
    source->end += length_up_to((const char *)source->next, 16);
    return source->next != source->end;
}

int vsscanf(const char *restrict text, const char *restrict format, va_list arguments) {
    const unsigned char *start = (const unsigned char *)text;
    struct source source = {.next = start, .end = start, .refill = look_ahead};
    return __lanec_scan(&source, format, arguments);
}

int sscanf(const char *restrict text, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = vsscanf(text, format, arguments);
    va_end(arguments);
    return assigned;
}
