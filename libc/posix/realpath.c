#include "libc/posix/file_calls.h"

#include <stdlib.h>
#include <unistd.h>

// With no `resolved`, the result is in new memory.
static char *resolve(const char *path, char *resolved, size_t capacity) {
    char *output = resolved ? resolved : malloc(capacity);
    if (!output)
        return NULL;
    int64_t size = __lanec_path_query(OPCODE_REALPATH, path, output, capacity);
    if (size >= 0)
        return output;
    if (!resolved)
        free(output);
    errno = (int)-size;
    return NULL;
}

char *realpath(const char *restrict path, char *restrict resolved) {
    if (!path) {
        errno = EINVAL;
        return NULL;
    }
    return resolve(path, resolved, FILE_PATH_LIMIT);
}

char *getcwd(char *path, size_t capacity) {
    if (path && !capacity) {
        errno = EINVAL;
        return NULL;
    }
    return resolve(".", path, capacity ? capacity : FILE_PATH_LIMIT);
}
