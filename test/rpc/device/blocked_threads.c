// More warps than there are slots block on the host, in any divergence. The last block prints,
// allocates, uses a file, and then lets them go.
// seeds: 2
// run: --blocks 41 --threads 5
// run: --blocks 41 --threads 5 --ports 1
// run: --blocks 3 --threads 70 --ports 1
#include <assert.h>
#include <fcntl.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int fifo;
static uint32_t arrived, sum, expected_sum;

__attribute__((constructor)) static void make_fifos(void) {
    assert(mkfifo("bytes", 0600) == 0 && mkfifo("gate", 0600) == 0);
    fifo = open("bytes", O_RDWR);
}

static void wait_for_a_byte(uint64_t id) {
    unsigned char byte = 0;
    lanec_fetch_add32(&arrived, 1);
    switch (id % 3) {
    case 0:
        assert(read(fifo, &byte, 1) == 1);
        break;
    case 1:
        assert(close(open("gate", O_WRONLY)) == 0 && read(fifo, &byte, 1) == 1);
        break;
    default:
        assert(usleep(1000) == 0 && read(fifo, &byte, 1) == 1);
    }
    lanec_fetch_add32(&sum, byte);
}

static void work_and_let_them_go(uint32_t waiters) {
    for (uint32_t delay = 0; lanec_load32(&arrived, LANEC_DEVICE) < waiters;)
        delay = lanec_back_off(delay);
    usleep(20000);
    unsigned char *bytes = malloc(1 << 20);
    FILE *file = fopen("unrelated", "w");
    assert(bytes && file && fputs("text", file) >= 0 && fclose(file) == 0);
    assert(puts("still served") >= 0 && fflush(stdout) == 0);
    assert(lanec_load32(&sum, LANEC_DEVICE) == 0);

    for (uint32_t i = 0; i < waiters; i++)
        expected_sum += bytes[i] = (unsigned char)(i % 200 + 1);
    assert(open("gate", O_RDWR) >= 0 && write(fifo, bytes, waiters) == waiters);
    free(bytes);
}

int main(void) {
    uint32_t waiters = (uint32_t)lanec_thread_count() - lanec_block_size();
    if (lanec_thread_index() < waiters)
        wait_for_a_byte(lanec_thread_index());
    else if (lanec_thread_index() == waiters)
        work_and_let_them_go(waiters);
    return 0;
}

__attribute__((destructor)) static void each_byte_was_read_once(void) {
    assert(sum == expected_sum && sum > 0);
}
