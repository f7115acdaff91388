#include "libc/format/wide.h"
#include <stdlib.h>

__attribute__((noinline)) char *__lanec_narrow(const wchar_t *text) {
    size_t size = wcsrtombs(NULL, &text, 0, NULL) + 1;
    char *bytes = size ? malloc(size) : NULL;
    if (bytes)
        wcsrtombs(bytes, &text, size, NULL);
    return bytes;
}
