#include "libc/string/messages.h"
#include <errno.h>
#include <string.h>

int strerror_r(int number, char *buffer, size_t size) {
    char unknown[NUMBERED_MESSAGE_SIZE];
    const char *message = error_message(unknown, number);
    if (size > 0) {
        *buffer = '\0';
        strncat(buffer, message, size - 1);
    }
    if (!__lanec_known_error(number))
        return EINVAL;
    return strlen(message) < size ? 0 : ERANGE;
}
