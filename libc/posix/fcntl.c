#include "libc/posix/file_calls.h"

#include <fcntl.h>
#include <stdarg.h>

// No command ever inherits a descriptor, so FD_CLOEXEC is always set.
__attribute__((noinline)) static int64_t control(int descriptor, int command, int value) {
    if (command == F_DUPFD)
        return __lanec_descriptor_call(OPCODE_DUP, descriptor, value);
    if (command == F_SETFL)
        return __lanec_descriptor_call(OPCODE_SET_FLAGS, descriptor, value);
    int64_t flags = __lanec_descriptor_call(OPCODE_GET_FLAGS, descriptor, 0);
    if (flags < 0 || command == F_GETFL)
        return flags;
    if (command == F_GETFD)
        return FD_CLOEXEC;
    return command == F_SETFD && (value & FD_CLOEXEC) ? 0 : -EINVAL;
}

int fcntl(int descriptor, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    bool has_value = command == F_DUPFD || command == F_SETFL || command == F_SETFD;
    int value = has_value ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return int_or_errno(control(descriptor, command, value));
}
