#include "libc/posix/file_calls.h"

#include <stdarg.h>
#include <sys/ioctl.h>

_Static_assert(sizeof(struct winsize) == sizeof(struct terminal_size), "sizes travel as they are");

int ioctl(int descriptor, unsigned long request, ...) {
    if (request != TIOCGWINSZ)
        return int_or_errno(-EINVAL);
    va_list arguments;
    va_start(arguments, request);
    struct winsize *size = va_arg(arguments, struct winsize *);
    va_end(arguments);
    return int_or_errno(
        __lanec_descriptor_query(OPCODE_TERMINAL_SIZE, descriptor, size, sizeof *size));
}
