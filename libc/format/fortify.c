#include "libc/string/fortify.h"
#include <stdarg.h>
#include <stdio.h>

int __vsnprintf_chk(char *buffer, size_t size, int level, size_t room, const char *format,
                    va_list arguments) {
    (void)level;
    __lanec_require_room(size, room);
    return vsnprintf(buffer, size, format, arguments);
}

int __vsprintf_chk(char *buffer, int level, size_t room, const char *format, va_list arguments) {
    int length = __vsnprintf_chk(buffer, room, level, room, format, arguments);
    if (length >= 0)
        __lanec_require_room((size_t)length + 1, room);
    return length;
}

int __snprintf_chk(char *buffer, size_t size, int level, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = __vsnprintf_chk(buffer, size, level, room, format, arguments);
    va_end(arguments);
    return length;
}

int __sprintf_chk(char *buffer, int level, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = __vsprintf_chk(buffer, level, room, format, arguments);
    va_end(arguments);
    return length;
}
