// run: --threads 32
// Every function gives the bits and the errno that the host build gives, in lanes that diverge.
#include <errno.h>
#include <stdio.h>

#include <lanec/gpu.h>

#include "../sample.h"

static uint32_t checksums[FUNCTIONS];

static void print_checksum(uint32_t checksum, const char *name) {
    char digits[] = "00000000 ";
    for (int i = 7; i >= 0; i--, checksum >>= 4)
        digits[i] = "0123456789abcdef"[checksum & 15];
    fputs(digits, stdout);
    puts(name);
}

int main(void) {
    uint32_t thread = lanec_index_in_block();
    for (int i = 0; i < FUNCTIONS; i++)
        lanec_fetch_add32(&checksums[i],
                          sample_checksum(&math_functions[i], &errno, thread, lanec_block_size()));
    lanec_sync_block();
    if (thread == 0)
        for (int i = 0; i < FUNCTIONS; i++)
            print_checksum(lanec_load32(&checksums[i], LANEC_DEVICE), math_functions[i].name);
}
