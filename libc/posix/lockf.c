// build: compact
#include "libc/posix/file_calls.h"

#include <unistd.h>

int lockf(int descriptor, int command, off_t length) {
    if (command < F_ULOCK || command > F_TEST)
        return int_or_errno(-EINVAL);
    struct flock lock = {
        .l_type = command == F_ULOCK ? F_UNLCK : F_WRLCK, .l_whence = SEEK_CUR, .l_len = length};
    int request = command == F_TEST ? F_GETLK : command == F_LOCK ? F_SETLKW : F_SETLK;
    if (fcntl(descriptor, request, &lock) != 0)
        return -1;
    return command == F_TEST && lock.l_type != F_UNLCK ? int_or_errno(-EACCES) : 0;
}
