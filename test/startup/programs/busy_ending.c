// One thread ends the program while other blocks print, allocate and spin for ever.
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t busy_blocks, never;

static void say_goodbye(void) {
    puts("goodbye");
}

static void keep_busy(uint64_t block) {
    if (block == 1)
        puts("chatter");
    if (block == 2) {
        void *volatile memory = malloc(48);
        free(memory);
    }
}

int main(int argc, char **argv) {
    uint64_t block = lanec_block_index();
    if (block != 0) {
        keep_busy(block);
        if (lanec_index_in_block() == 0)
            lanec_fetch_add32(&busy_blocks, 1);
        while (!lanec_load32(&never, LANEC_DEVICE))
            keep_busy(block);
    } else if (lanec_index_in_block() == 5) {
        while (lanec_load32(&busy_blocks, LANEC_DEVICE) < 3)
            lanec_pause(100);
        atexit(say_goodbye);
        fputs("left in the buffer\n", fopen("unclosed.txt", "w"));
        puts("last words");
        if (argc > 1 && strcmp(argv[1], "abort") == 0)
            abort();
        exit(42);
    }
    return 0;
}
