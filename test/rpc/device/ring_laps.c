// Warps that fill the ring wait for room, and what they then write is not lost to the server's
// zeroing of that room.
// seeds: 1
// run: --blocks 8 --threads 32
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Alignas(8) char text[1000];

__attribute__((constructor)) static void print_to_a_file(void) {
    assert(dup2(open("out", O_WRONLY | O_CREAT, 0600), STDOUT_FILENO) == STDOUT_FILENO);
    memset(text, 'x', sizeof text);
}

int main(void) {
    for (int i = 0; i < 20; i++)
        fwrite(text, 1, sizeof text, stdout);
    return 0;
}

__attribute__((destructor)) static void all_of_it_arrived(void) {
    assert(fflush(stdout) == 0 && system("test $(tr -cd x <out | wc -c) = 5120000") == 0);
}
