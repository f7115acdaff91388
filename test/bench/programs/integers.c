// Ordinary single-threaded integer work: a sieve, a sort, a hash table and recursion.
// Argument: how many rounds. Prints a checksum.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIEVE_SIZE = 20000, KEY_COUNT = 2000, TABLE_SIZE = 4096 };

static uint32_t keys[KEY_COUNT];

static uint32_t count_primes(void) {
    static unsigned char composite[SIEVE_SIZE];
    uint32_t count = 0;
    for (uint32_t n = 2; n < SIEVE_SIZE; n++) {
        if (composite[n])
            continue;
        count++;
        for (uint32_t multiple = 2 * n; multiple < SIEVE_SIZE; multiple += n)
            composite[multiple] = 1;
    }
    return count;
}

static void make_keys(uint32_t state) {
    for (int i = 0; i < KEY_COUNT; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        keys[i] = state ^= state << 5;
    }
}

static void sort(uint32_t *first, uint32_t *last) {
    if (first >= last)
        return;
    uint32_t pivot = first[(last - first) / 2], *left = first, *right = last;
    while (left <= right) {
        while (*left < pivot)
            left++;
        while (*right > pivot)
            right--;
        if (left <= right) {
            uint32_t held = *left;
            *left++ = *right;
            *right-- = held;
        }
    }
    sort(first, right);
    sort(left, last);
}

static uint32_t count_collisions(uint32_t round) {
    static uint32_t filled_in[TABLE_SIZE];
    uint32_t collisions = 0;
    for (int i = 0; i < KEY_COUNT; i++) {
        uint32_t index = keys[i] * 2654435761U % 4093;
        for (; filled_in[index] == round; index = (index + 1) % TABLE_SIZE)
            collisions++;
        filled_in[index] = round;
    }
    return collisions;
}

int main(int argc, char **argv) {
    uint32_t checksum = 1, rounds = (uint32_t)atoi(argv[argc - 1]);
    for (uint32_t round = 1; round <= rounds; round++) {
        make_keys(checksum | 1);
        sort(keys, keys + KEY_COUNT - 1);
        checksum = checksum * 31 + count_primes() + keys[KEY_COUNT / 2] + count_collisions(round);
    }
    printf("%u\n", (unsigned)checksum);
}
