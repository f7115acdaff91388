#include "libc/format/wide.h"
#include "libc/wchar/utf8.h"
#include <errno.h>
#include <stdlib.h>

struct wide_array {
    struct sink sink;
    wchar_t *next;
    size_t room;
    unsigned state; // a piece may end within a character
};

static bool take_into_array(struct sink *sink, uint16_t size) {
    struct wide_array *array = (struct wide_array *)sink;
    for (size_t done = 0; done < size && array->room;) {
        uint32_t character = 0;
        size_t used = __lanec_utf8_decode(&character, (const char *)sink->words + done, size - done,
                                          &array->state);
        if (used > UTF8_MAX)
            break;
        *array->next++ = (wchar_t)character;
        array->room--;
        done += used;
    }
    return array->room;
}

__attribute__((noinline)) int vswprintf(wchar_t *restrict text, size_t size,
                                        const wchar_t *restrict format, va_list arguments) {
    struct wide_array array;
    sink_begin(&array.sink, take_into_array);
    array.next = text;
    array.room = size - (size > 0);
    array.state = 0;
    char *narrow = __lanec_narrow(format);
    int count = narrow ? __lanec_format_wide(&array.sink, narrow, arguments) : -1;
    free(narrow);
    sink_finish(&array.sink);
    if (size > 0)
        *array.next = L'\0';
    if (count < 0 || (size_t)count < size)
        return count;
    errno = EOVERFLOW;
    return -1;
}

int swprintf(wchar_t *restrict text, size_t size, const wchar_t *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = vswprintf(text, size, format, arguments);
    va_end(arguments);
    return count;
}
