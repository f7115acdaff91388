#include "libc/format/arguments.h"
#include "libc/posix/file_calls.h"

#include <fcntl.h>
#include <stdarg.h>

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t permissions = flags & O_CREAT ? next_unsigned(&arguments) : 0;
    va_end(arguments);
    return int_or_errno(__lanec_open(path, flags, permissions));
}

int creat(const char *path, mode_t permissions) {
    return int_or_errno(__lanec_open(path, O_WRONLY | O_CREAT | O_TRUNC, permissions));
}
