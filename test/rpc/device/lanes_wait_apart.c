// Lanes make one call together. Those that need not wait go on, and end the others' wait.
// targets: nvptx64
// seeds: 3
// run: --threads 32 --ports 1
#include <assert.h>
#include <fcntl.h>
#include <lanec/gpu.h>
#include <sys/stat.h>
#include <unistd.h>

static int fifo, zeros;

__attribute__((constructor)) static void open_both(void) {
    assert(mkfifo("fifo", 0600) == 0);
    fifo = open("fifo", O_RDWR);
    zeros = open("/dev/zero", O_RDONLY);
}

int main(void) {
    bool waits = lanec_lane_index() % 2;
    char byte = '?';
    assert(read(waits ? fifo : zeros, &byte, 1) == 1 && byte == (waits ? 'y' : 0));
    return !waits && write(fifo, "y", 1) != 1;
}
