#include "libc/string/messages.h"
#include <string.h>

char *strerror(int number) {
    static _Thread_local char unknown[NUMBERED_MESSAGE_SIZE];
    return (char *)error_message(unknown, number);
}
