// The two ends of a FIFO wait for each other, in two warps or in two lanes of one, and a write that
// is larger than the FIFO waits for its reader.
// seeds: 3
// run: --blocks 2 --ports 1
// run: --threads 2 --ports 1 -- in-one-warp
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <lanec/gpu.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIZE = 200000 };

static unsigned char sent[SIZE], received[SIZE + 1];

static void never_waits_where_the_host_would_not(void) {
    assert(open("fifo", O_WRONLY | O_NONBLOCK) == -1 && errno == ENXIO);
    int reader = open("fifo", O_RDONLY | O_NONBLOCK);
    assert(fcntl(reader, F_SETFL, 0) == 0 && read(reader, received, 1) == 0);
    int writer = open("fifo", O_WRONLY);
    assert(read(reader, received, 0) == 0);
    assert(read(writer, received, 1) == -1 && errno == EBADF);
    assert(write(reader, sent, 1) == -1 && errno == EBADF);
    assert(pread(reader, received, 1, 0) == -1 && errno == ESPIPE);
    assert(fcntl(reader, F_SETFL, O_NONBLOCK) == 0);
    assert(read(reader, received, 1) == -1 && errno == EAGAIN);
    assert(close(reader) == 0 && close(writer) == 0);
}

__attribute__((constructor)) static void make_fifo(void) {
    assert(mkfifo("fifo", 0600) == 0);
    never_waits_where_the_host_would_not();
    for (int i = 0; i < SIZE; i += 997)
        sent[i] = (unsigned char)(i % 251 + 1);
}

static void receive_all(int fd) {
    ssize_t total = 0, count;
    while ((count = read(fd, received + total, sizeof received - (size_t)total)) > 0)
        total += count;
    assert(count == 0 && total == SIZE);
    for (int i = 0; i < SIZE; i += 997)
        assert(received[i] == sent[i]);
}

int main(int argc, char **argv) {
    (void)argv;
    bool reads = lanec_thread_index() == 0;
    int fd = open("fifo", reads ? O_RDONLY : O_WRONLY);
    assert(fd >= 0 && !(fcntl(fd, F_GETFL) & O_NONBLOCK));
    if (argc > 1) // In lockstep, the lanes' two branches would not run side by side.
        return 0;
    if (reads)
        receive_all(fd);
    else
        assert(write(fd, sent, SIZE) == SIZE);
    return close(fd);
}
