#include <errno.h>
#include <stdio.h>
#include <string.h>

void perror(const char *context) {
    const char *cause = strerror(errno);
    if (context && *context)
        fprintf(stderr, "%s: %s\n", context, cause);
    else
        fprintf(stderr, "%s\n", cause);
}
