// For LD_PRELOAD: of the calls below, one in three is interrupted and one in three is cut short.
// The first interruption of each leaves a file, so a test can tell that it happened.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool interrupts(atomic_uint *calls, const char *witness, size_t *size) {
    unsigned call = atomic_fetch_add(calls, 1);
    if (call == 0)
        mknod(witness, S_IFREG | 0600, 0);
    if (call % 3 == 1)
        *size -= *size / 2;
    if (call % 3 == 0)
        errno = EINTR;
    return call % 3 == 0;
}

#define UNRELIABLY(name, ...)                                                                      \
    static atomic_uint calls;                                                                      \
    return interrupts(&calls, "interrupted." #name, &size) ? -1 : syscall(SYS_##name, __VA_ARGS__)

ssize_t read(int fd, void *bytes, size_t size) {
    UNRELIABLY(read, fd, bytes, size);
}

ssize_t write(int fd, const void *bytes, size_t size) {
    UNRELIABLY(write, fd, bytes, size);
}

ssize_t pread(int fd, void *bytes, size_t size, off_t offset) {
    UNRELIABLY(pread64, fd, bytes, size, offset);
}

ssize_t pwrite(int fd, const void *bytes, size_t size, off_t offset) {
    UNRELIABLY(pwrite64, fd, bytes, size, offset);
}
