#include "libc/posix/file_calls.h"

#include <unistd.h>

static ssize_t count_or_errno(size_t count, int error) {
    return result_or_errno(count || !error ? (int64_t)count : -error);
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    int error;
    size_t count = __lanec_write_in_order(descriptor, bytes, size, &error);
    return count_or_errno(count, error);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    struct file_arguments to = {descriptor, FILE_AT_OFFSET, offset};
    int error;
    size_t count = __lanec_write(to, bytes, size, &error);
    return count_or_errno(count, error);
}
