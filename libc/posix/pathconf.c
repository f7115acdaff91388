// The answers hold for any file system of Linux's.
// build: compact
#include "libc/posix/file_calls.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_SIZE_BITS = 64, FEWEST_LINKS = 127 };

// NOLINTBEGIN(bugprone-branch-clone): different limits that have one value
static long limit_of(const struct stat *file, int name) {
    switch (name) {
    case _PC_2_SYMLINKS:
    case _PC_CHOWN_RESTRICTED:
    case _PC_NO_TRUNC:
    case _PC_SYNC_IO:
        return 1;
    case _PC_ALLOC_SIZE_MIN:
    case _PC_REC_MIN_XFER_SIZE:
    case _PC_REC_XFER_ALIGN:
        return file->st_blksize;
    case _PC_FILESIZEBITS:
        return FILE_SIZE_BITS;
    case _PC_LINK_MAX:
        return FEWEST_LINKS;
    case _PC_MAX_CANON:
        return MAX_CANON;
    case _PC_MAX_INPUT:
        return MAX_INPUT;
    case _PC_NAME_MAX:
        return NAME_MAX;
    case _PC_PATH_MAX:
        return PATH_MAX;
    case _PC_PIPE_BUF:
        return PIPE_BUF;
    case _PC_VDISABLE:
        return _POSIX_VDISABLE;
    default:
        return name >= 0 && name <= _PC_VDISABLE ? -1 : result_or_errno(-EINVAL);
    }
}
// NOLINTEND(bugprone-branch-clone)

long pathconf(const char *path, int name) {
    struct stat file;
    return stat(path, &file) == 0 ? limit_of(&file, name) : -1;
}

long fpathconf(int descriptor, int name) {
    struct stat file;
    return fstat(descriptor, &file) == 0 ? limit_of(&file, name) : -1;
}
