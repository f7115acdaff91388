#include "libc/format/wide.h"
#include <stdlib.h>
#include <time.h>

// The array holds UTF-8 first, which takes no more room than the characters do.
size_t wcsftime(wchar_t *restrict text, size_t size, const wchar_t *restrict format,
                const struct tm *restrict date) {
    size_t room = size < INT32_MAX ? size * sizeof *text : INT32_MAX;
    char *narrow = size ? __lanec_narrow(format) : NULL;
    size_t length = narrow ? strftime((char *)text, room, narrow, date) : 0;
    free(narrow);
    char *bytes = length ? malloc(length + 1) : NULL;
    const char *next = bytes ? __builtin_memcpy(bytes, text, length + 1) : "";
    size_t count = mbsrtowcs(text, &next, size, NULL);
    free(bytes);
    return count < size ? count : 0;
}
