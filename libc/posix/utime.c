#include "libc/posix/file_calls.h"

#include <string.h>
#include <utime.h>

int utime(const char *path, const struct utimbuf *times) {
    struct utime_arguments arguments = {.uses_now = true};
    if (times)
        arguments = (struct utime_arguments){.accessed = times->actime, .modified = times->modtime};
    struct host_buffers buffers = {.input = path, .input_size = strlen(path) + 1};
    return int_or_errno(HOST_CALL(OPCODE_UTIME, arguments, &buffers));
}
