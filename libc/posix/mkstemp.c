#include "libc/posix/file_calls.h"

#include <stdlib.h>
#include <string.h>

static int fill_template(char *path, enum temporary_kind kind) {
    static const char blank[] = "XXXXXX";
    size_t length = strlen(path), blank_length = sizeof blank - 1;
    if (length < blank_length || strcmp(path + length - blank_length, blank) != 0)
        return int_or_errno(-EINVAL);
    return int_or_errno(__lanec_make_temporary(path, blank_length, kind));
}

int mkstemp(char *path) {
    return fill_template(path, TEMPORARY_FILE);
}

char *mkdtemp(char *path) {
    return fill_template(path, TEMPORARY_DIRECTORY) < 0 ? NULL : path;
}

char *mktemp(char *path) {
    if (fill_template(path, TEMPORARY_NAME) < 0)
        *path = '\0';
    return path;
}
