#include "libc/posix/file_calls.h"

#include <string.h>
#include <sys/time.h>
#include <utime.h>

static struct file_time to_file_time(struct timeval time) {
    bool is_valid = time.tv_usec >= 0 && time.tv_usec < 1000000;
    return (struct file_time){time.tv_sec, is_valid ? time.tv_usec * 1000 : -1};
}

static int set_times(const char *path, const struct timeval times[2]) {
    struct utime_arguments arguments = {.uses_now = true};
    if (times)
        arguments = (struct utime_arguments){to_file_time(times[0]), to_file_time(times[1]), false};
    struct host_buffers buffers = {.input = path, .input_size = strlen(path) + 1};
    return int_or_errno(HOST_CALL(OPCODE_UTIME, arguments, &buffers));
}

int utimes(const char *path, const struct timeval times[2]) {
    return set_times(path, times);
}

int utime(const char *path, const struct utimbuf *times) {
    return set_times(path,
                     times ? (struct timeval[]){{times->actime, 0}, {times->modtime, 0}} : NULL);
}

static int set_exact_times(int folder, const char *path, const struct timespec times[2],
                           uint32_t flags) {
    struct set_times_arguments arguments = {
        folder_of(folder), flags, {0, UTIME_NOW}, {0, UTIME_NOW}};
    if (times) {
        arguments.accessed = (struct file_time){times[0].tv_sec, times[0].tv_nsec};
        arguments.modified = (struct file_time){times[1].tv_sec, times[1].tv_nsec};
    }
    struct host_buffers buffers = {.input = path, .input_size = strnlen(path, FILE_PATH_LIMIT) + 1};
    return int_or_errno(HOST_CALL(OPCODE_SET_TIMES, arguments, &buffers));
}

int utimensat(int folder, const char *path, const struct timespec times[2], int flags) {
    return flags & ~AT_SYMLINK_NOFOLLOW ? int_or_errno(-EINVAL)
                                        : set_exact_times(folder, path, times, (uint32_t)flags);
}

int futimens(int descriptor, const struct timespec times[2]) {
    return descriptor < 0 ? int_or_errno(-EBADF)
                          : set_exact_times(descriptor, "", times, PATH_MAY_BE_EMPTY);
}
