#include "libc/posix/file_calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static int write_text(int descriptor, const char *text, int size) {
    int error;
    __lanec_write_in_order(descriptor, text, (size_t)size, &error);
    return int_or_errno(error ? -error : size);
}

// The text goes out as one write, however long it is.
__attribute__((noinline)) int vdprintf(int descriptor, const char *restrict format,
                                       va_list arguments) {
    char brief[256];
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(brief, sizeof brief, format, copy);
    va_end(copy);
    if (size < (int)sizeof brief)
        return size < 0 ? -1 : write_text(descriptor, brief, size);

    char *text = malloc((size_t)size + 1);
    if (!text)
        return -1;
    vsnprintf(text, (size_t)size + 1, format, arguments);
    int result = write_text(descriptor, text, size);
    free(text);
    return result;
}

int dprintf(int descriptor, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vdprintf(descriptor, format, arguments);
    va_end(arguments);
    return count;
}
