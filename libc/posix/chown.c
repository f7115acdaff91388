#include "libc/posix/file_calls.h"

#include <unistd.h>

int chown(const char *path, uid_t user, gid_t group) {
    return int_or_errno(__lanec_path_call(OPCODE_CHOWN, path, file_owners(user, group)));
}

int fchown(int descriptor, uid_t user, gid_t group) {
    return int_or_errno(
        __lanec_descriptor_call(OPCODE_FCHOWN, descriptor, file_owners(user, group)));
}
