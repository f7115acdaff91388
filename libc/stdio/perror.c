#include "libc/string/messages.h"
#include <errno.h>
#include <stdio.h>

void perror(const char *context) {
    char unknown[NUMBERED_MESSAGE_SIZE]; // not the one that strerror has returned
    const char *cause = error_message(unknown, errno);
    if (context && *context)
        fprintf(stderr, "%s: %s\n", context, cause);
    else
        fprintf(stderr, "%s\n", cause);
}
