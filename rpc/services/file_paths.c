// The services that take one path.
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

static int host_path_flags(uint32_t flags) {
    return (flags & PATH_NO_FOLLOW ? AT_SYMLINK_NOFOLLOW : 0) |
           (flags & PATH_AS_EFFECTIVE_USER ? AT_EACCESS : 0);
}

int64_t serve_stat(struct service_call *call, const char *path,
                   const struct file_arguments *arguments) {
    (void)arguments;
    struct stat status;
    return stat(path, &status) < 0 ? -errno : deliver_status(call, &status);
}

int64_t serve_lstat(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    (void)arguments;
    struct stat status;
    return lstat(path, &status) < 0 ? -errno : deliver_status(call, &status);
}

int64_t serve_file_system(struct service_call *call, const char *path,
                          const struct file_arguments *arguments) {
    (void)arguments;
    struct statvfs found;
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    if (statvfs(path, &found) < 0)
        return -errno;
    struct file_system system = {found.f_bsize,  found.f_frsize, found.f_blocks, found.f_bfree,
                                 found.f_bavail, found.f_files,  found.f_ffree,  found.f_favail,
                                 found.f_fsid,   found.f_flag,   found.f_namemax};
    return deliver_bytes(call, &system, sizeof system);
}

int64_t serve_access(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    service_describe(call, ", %#" PRIo64, arguments->value);
    int mode = host_access_mode((uint64_t)arguments->value);
    return mode < 0
               ? -EINVAL
               : result_of(faccessat(AT_FDCWD, path, mode, host_path_flags(arguments->option)));
}

int64_t serve_truncate(struct service_call *call, const char *path,
                       const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    if (refuses_length(call, path, -1, arguments->value))
        return -EFBIG;
    struct file_change change = begin_truncation(mappings_of_caller(call), path);
    int64_t result = UNINTERRUPTED(truncate(path, arguments->value));
    end_change(&change, 0);
    return result;
}

static int64_t create(int (*make)(const char *, mode_t), struct service_call *call,
                      const char *path, int64_t permissions) {
    service_describe(call, ", %#" PRIo64, permissions);
    return make(path, masked_permissions(call, permissions)) < 0
               ? -errno
               : restore_permissions(call, path, permissions);
}

int64_t serve_chmod(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    service_describe(call, ", %#" PRIo64, arguments->value);
    return result_of(fchmodat(AT_FDCWD, path, host_permissions(arguments->value),
                              host_path_flags(arguments->option)));
}

int64_t serve_chown(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    struct owners owners = take_owners(call, arguments->value);
    return result_of(
        fchownat(AT_FDCWD, path, owners.user, owners.group, host_path_flags(arguments->option)));
}

int64_t serve_mkdir(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    return create(mkdir, call, path, arguments->value);
}

int64_t serve_mkfifo(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    return create(mkfifo, call, path, arguments->value);
}

int64_t serve_unlink(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    return result_of(unlink(path));
}

int64_t serve_rmdir(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    return result_of(rmdir(path));
}

int64_t serve_remove(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    return result_of(remove(path));
}

int64_t serve_readlink(struct service_call *call, const char *path,
                       const struct file_arguments *arguments) {
    (void)arguments;
    int64_t size = result_of(readlink(path, call->output, call->output_capacity));
    call->output_size = size > 0 ? (size_t)size : 0;
    return size;
}

int64_t serve_realpath(struct service_call *call, const char *path,
                       const struct file_arguments *arguments) {
    (void)arguments;
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? deliver_bytes(call, resolved, strlen(resolved) + 1) : -errno;
}

int64_t serve_utime(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    (void)arguments;
    const struct utime_arguments *times = call->arguments;
    if (times->uses_now)
        return result_of(utimensat(AT_FDCWD, path, NULL, 0));
    service_describe(call, ", %" PRId64 ", %" PRId64, times->accessed.seconds,
                     times->modified.seconds);
    const struct timespec both[] = {{times->accessed.seconds, times->accessed.nanoseconds},
                                    {times->modified.seconds, times->modified.nanoseconds}};
    return result_of(utimensat(AT_FDCWD, path, both, 0));
}

int64_t serve_set_times(struct service_call *call, const char *path,
                        const struct file_arguments *arguments) {
    const struct set_times_arguments *times = call->arguments;
    service_describe(call, ", %" PRId64 ", %" PRId64, times->accessed.seconds,
                     times->modified.seconds);
    const struct timespec both[] = {{times->accessed.seconds, times->accessed.nanoseconds},
                                    {times->modified.seconds, times->modified.nanoseconds}};
    return result_of(utimensat(AT_FDCWD, path, both, host_path_flags(arguments->option)));
}
