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
