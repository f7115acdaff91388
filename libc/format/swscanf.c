#include "libc/format/wide.h"
#include <stdio.h>
#include <stdlib.h>

static wint_t take_from_string(struct wide_input *input) {
    wchar_t *next = input->from;
    input->from = next + 1;
    return *next ? (wint_t)*next : WEOF;
}

__attribute__((noinline)) int vswscanf(const wchar_t *restrict text, const wchar_t *restrict format,
                                       va_list arguments) {
    struct wide_input input = {.take = take_from_string, .from = (wchar_t *)text};
    char *narrow = __lanec_narrow(format);
    int count = narrow ? __lanec_scan_wide(&input, narrow, arguments) : EOF;
    free(narrow);
    return count;
}

int swscanf(const wchar_t *restrict text, const wchar_t *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vswscanf(text, format, arguments);
    va_end(arguments);
    return count;
}
