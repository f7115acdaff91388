#include "libc/internal/link_step/output.h"
#include "libc/posix/file_calls.h"
#include "libc/threads/cancel.h"

#include <unistd.h>

static ssize_t count_or_errno(size_t count, int error) {
    return result_or_errno(count || !error ? (int64_t)count : -error);
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    test_cancel();
    int error;
    size_t count = __lanec_write_in_order(descriptor, bytes, size, &error);
    return count_or_errno(count, error);
}

// On stdout and stderr, the error may be that of earlier calls.
long __lanec_unchecked_write(int descriptor, const void *bytes, unsigned long size) {
    if (write(descriptor, bytes, size) < 0 && descriptor_uses_ring(descriptor))
        __lanec_note_ignored_error(errno);
    return 0;
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    test_cancel();
    struct file_arguments to = {descriptor, FILE_AT_OFFSET, offset};
    int error;
    size_t count = __lanec_write(to, bytes, size, &error);
    return count_or_errno(count, error);
}
