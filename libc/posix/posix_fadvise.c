// build: compact
#include "libc/posix/file_calls.h"

// Advice changes no result, and none is taken.
int posix_fadvise(int descriptor, off_t offset, off_t length, int advice) {
    (void)offset;
    struct file_status status;
    int64_t result = __lanec_descriptor_query(OPCODE_FSTAT, descriptor, &status, sizeof status);
    if (result < 0)
        return (int)-result;
    if (status.type == FILE_TYPE_FIFO)
        return ESPIPE;
    return length < 0 || advice < POSIX_FADV_NORMAL || advice > POSIX_FADV_NOREUSE ? EINVAL : 0;
}
