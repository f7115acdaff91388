#include "libc/posix/file_calls.h"

#include <unistd.h>

int link(const char *existing, const char *path) {
    return int_or_errno(
        __lanec_two_path_call(OPCODE_LINK, existing, path, (struct file_arguments){0}));
}

int symlink(const char *target, const char *path) {
    return int_or_errno(
        __lanec_two_path_call(OPCODE_SYMLINK, target, path, (struct file_arguments){0}));
}

ssize_t readlink(const char *restrict path, char *restrict target, size_t capacity) {
    return result_or_errno(__lanec_path_query(OPCODE_READLINK, path, target, capacity));
}
