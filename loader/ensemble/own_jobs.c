#include "loader/ensemble/own_jobs.h"

#include "loader/failure.h"
#include "loader/hash.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, READS_AT_A_TIME = 16 };

static uint64_t digest = EMPTY_HASH;
static off_t size_so_far;
static bool is_at_end;

// Ranks that a shell has started may share their place in a file, so that stays where it is.
static void read_more(int fd, bool is_file) {
    char bytes[READ_BYTES];
    ssize_t size =
        is_file ? pread(fd, bytes, sizeof bytes, size_so_far) : read(fd, bytes, sizeof bytes);
    if ((is_at_end = size <= 0))
        return;
    digest = hash_bytes(digest, bytes, (size_t)size);
    size_so_far += size;
}

static bool has_piped_jobs(const struct options *options) {
    struct stat status;
    return reads_stdin(options) && fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static bool await_input(int milliseconds) {
    return !is_at_end && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) > 0;
}

void drain_own_jobs(const struct options *options) {
    for (int reads = 0; reads < READS_AT_A_TIME && has_piped_jobs(options) && await_input(0);
         reads++)
        read_more(STDIN_FILENO, false);
}

// mpiexec gives the other ranks a pipe on which nothing ever comes.
bool check_own_jobs(const struct options *options, uint64_t leaders_digest) {
    const char *path = reads_stdin(options) ? "/dev/stdin" : options->each;
    struct stat status;
    if (has_piped_jobs(options)) {
        while (await_input(size_so_far ? -1 : 0))
            read_more(STDIN_FILENO, false);
    } else if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        int fd = open(path, O_RDONLY | O_CLOEXEC);
        while (!is_at_end)
            read_more(fd, true);
        close(fd);
    }
    return !size_so_far || digest == leaders_digest ||
           fail("--each: rank %u has other jobs than the rank that dealt them out, and those have "
                "not run; with --alone each rank runs its own",
                options->rank.number);
}
