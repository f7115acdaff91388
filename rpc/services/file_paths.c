// The services that take one path.
#include "rpc/services/file_handlers.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

int64_t serve_access(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    service_describe(call, ", %#" PRIo64, arguments->value);
    int mode = host_access_mode((uint64_t)arguments->value);
    return mode < 0 ? -EINVAL : result_of(access(path, mode));
}

int64_t serve_truncate(struct service_call *call, const char *path,
                       const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    return UNINTERRUPTED(truncate(path, arguments->value));
}

static int64_t apply_permissions(int (*apply)(const char *, mode_t), struct service_call *call,
                                 const char *path, int64_t permissions) {
    service_describe(call, ", %#" PRIo64, permissions);
    return result_of(apply(path, host_permissions(permissions)));
}

int64_t serve_chmod(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    return apply_permissions(chmod, call, path, arguments->value);
}

int64_t serve_chown(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    struct owners owners = take_owners(call, arguments->value);
    return result_of(chown(path, owners.user, owners.group));
}

int64_t serve_mkdir(struct service_call *call, const char *path,
                    const struct file_arguments *arguments) {
    return apply_permissions(mkdir, call, path, arguments->value);
}

int64_t serve_mkfifo(struct service_call *call, const char *path,
                     const struct file_arguments *arguments) {
    return apply_permissions(mkfifo, call, path, arguments->value);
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
