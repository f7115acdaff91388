#include "libc/posix/file_calls.h"

#include <sys/stat.h>
#include <unistd.h>

_Static_assert(X_OK == FILE_MAY_RUN && W_OK == FILE_MAY_WRITE && R_OK == FILE_MAY_READ,
               "kinds of access travel as they are");

int access(const char *path, int wanted) {
    return int_or_errno(__lanec_path_call(OPCODE_ACCESS, path, wanted));
}

int truncate(const char *path, off_t length) {
    return int_or_errno(__lanec_path_call(OPCODE_TRUNCATE, path, length));
}

int chmod(const char *path, mode_t permissions) {
    return int_or_errno(__lanec_path_call(OPCODE_CHMOD, path, permissions));
}

int mkdir(const char *path, mode_t permissions) {
    return int_or_errno(__lanec_path_call(OPCODE_MKDIR, path, permissions));
}

int mkfifo(const char *path, mode_t permissions) {
    return int_or_errno(__lanec_path_call(OPCODE_MKFIFO, path, permissions));
}

int unlink(const char *path) {
    return int_or_errno(__lanec_path_call(OPCODE_UNLINK, path, 0));
}

int rmdir(const char *path) {
    return int_or_errno(__lanec_path_call(OPCODE_RMDIR, path, 0));
}
