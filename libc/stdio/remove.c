#include "libc/posix/file_calls.h"

#include <stdio.h>

int remove(const char *path) {
    return int_or_errno(__lanec_path_call(OPCODE_REMOVE, path, 0));
}

int rename(const char *from, const char *to) {
    return int_or_errno(__lanec_two_path_call(OPCODE_RENAME, from, to, (struct file_arguments){0}));
}
