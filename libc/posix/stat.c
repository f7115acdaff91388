#include "libc/posix/file_calls.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

enum { TYPE_SHIFT = 12 };

_Static_assert(S_IFIFO == FILE_TYPE_FIFO << TYPE_SHIFT &&
                   S_IFCHR == FILE_TYPE_CHARACTER << TYPE_SHIFT &&
                   S_IFDIR == FILE_TYPE_DIRECTORY << TYPE_SHIFT &&
                   S_IFBLK == FILE_TYPE_BLOCK << TYPE_SHIFT &&
                   S_IFREG == FILE_TYPE_REGULAR << TYPE_SHIFT &&
                   S_IFLNK == FILE_TYPE_LINK << TYPE_SHIFT &&
                   S_IFSOCK == FILE_TYPE_SOCKET << TYPE_SHIFT,
               "a type is the top of a mode");

static struct timespec timespec_of(struct file_time time) {
    return (struct timespec){time.seconds, time.nanoseconds};
}

__attribute__((noinline)) static int deliver(int64_t result, const struct file_status *status,
                                             struct stat *delivered) {
    if (result < 0)
        return int_or_errno(result);
    *delivered = (struct stat){
        .st_dev = status->device,
        .st_ino = status->inode,
        .st_mode = status->type << TYPE_SHIFT | status->permissions,
        .st_nlink = status->links,
        .st_uid = status->user,
        .st_gid = status->group,
        .st_rdev = status->special_device,
        .st_size = status->size,
        .st_blksize = status->block_size,
        .st_blocks = status->blocks,
        .st_atim = timespec_of(status->accessed),
        .st_mtim = timespec_of(status->modified),
        .st_ctim = timespec_of(status->changed),
    };
    return 0;
}

int stat(const char *restrict path, struct stat *restrict result) {
    struct file_status status;
    return deliver(__lanec_path_query(OPCODE_STAT, path, &status, sizeof status), &status, result);
}

int lstat(const char *restrict path, struct stat *restrict result) {
    struct file_status status;
    return deliver(__lanec_path_query(OPCODE_LSTAT, path, &status, sizeof status), &status, result);
}

int fstatat(int folder, const char *restrict path, struct stat *restrict result, int flags) {
    if (flags & ~AT_SYMLINK_NOFOLLOW)
        return int_or_errno(-EINVAL);
    struct file_status status;
    struct file_arguments arguments = {.descriptor = folder_of(folder)};
    return deliver(__lanec_call_with_path(flags ? OPCODE_LSTAT : OPCODE_STAT, path, arguments,
                                          &status, sizeof status),
                   &status, result);
}

int fstat(int descriptor, struct stat *result) {
    struct file_status status;
    return deliver(__lanec_descriptor_query(OPCODE_FSTAT, descriptor, &status, sizeof status),
                   &status, result);
}

_Static_assert(sizeof(struct statvfs) == sizeof(struct file_system), "they travel as they are");

int statvfs(const char *restrict path, struct statvfs *restrict result) {
    return int_or_errno(__lanec_path_query(OPCODE_FILE_SYSTEM, path, result, sizeof *result));
}

int fstatvfs(int descriptor, struct statvfs *result) {
    struct file_arguments arguments = {file_folder(descriptor), .option = PATH_MAY_BE_EMPTY};
    return int_or_errno(
        __lanec_call_with_path(OPCODE_FILE_SYSTEM, "", arguments, result, sizeof *result));
}
