#include "loader/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char reason[8192];
static _Thread_local bool is_shortage;

bool fail(const char *format, ...) {
    char text[sizeof reason];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    // File names and drivers' logs may hold line breaks.
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ')
            text[i] = ' ';
    while (length > 0 && text[length - 1] == ' ')
        text[--length] = '\0';
    memcpy(reason, text, length + 1);
    return false;
}

const char *failure(void) {
    return reason;
}

void note_shortage(void) {
    is_shortage = true;
}

bool failed_by_shortage(void) {
    return is_shortage;
}

void forget_failure(void) {
    is_shortage = false;
    *reason = '\0';
}
