#include "loader/ensemble/shared_file.h"

#include <errno.h>
#include <fcntl.h>

enum { LONGEST_READ = 1 << 20 };

bool lock_shared_file(int fd, short type) {
    return fcntl(fd, F_SETLKW, &(struct flock){.l_type = type, .l_len = FIRST_PRESENCE}) == 0;
}

static void unlock(int fd) {
    int error = errno;
    lock_shared_file(fd, F_UNLCK);
    errno = error;
}

bool append_shared(int fd, const void *bytes, size_t size) {
    bool is_written = lock_shared_file(fd, F_WRLCK) && write_all(fd, bytes, size);
    unlock(fd);
    return is_written;
}

ssize_t read_shared(int fd, struct buffer *buffer) {
    ssize_t total = 0, size = lock_shared_file(fd, F_RDLCK) ? 1 : -1;
    while (size > 0 && total < LONGEST_READ)
        total += size = buffer_fill(buffer, fd);
    unlock(fd);
    return size < 0 ? -1 : total;
}
