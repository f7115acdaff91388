#include "libc/posix/file_calls.h"

#include <unistd.h>

ssize_t read(int descriptor, void *bytes, size_t size) {
    struct file_arguments from = {descriptor, FILE_AT_POSITION, 0};
    return result_or_errno(__lanec_read(from, bytes, size));
}

ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset) {
    struct file_arguments from = {descriptor, FILE_AT_OFFSET, offset};
    return result_or_errno(__lanec_read(from, bytes, size));
}
