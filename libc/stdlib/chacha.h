// ChaCha20's block function, as RFC 8439 has it.
#ifndef LIBC_STDLIB_CHACHA_H
#define LIBC_STDLIB_CHACHA_H

#include <stdint.h>

enum { CHACHA_KEY_WORDS = 8, CHACHA_WORDS = 16 };

__attribute__((always_inline)) static inline void chacha_quarter(uint32_t *x, int a, int b, int c,
                                                                 int d) {
    x[d] = __builtin_rotateleft32(x[d] ^ (x[a] += x[b]), 16);
    x[b] = __builtin_rotateleft32(x[b] ^ (x[c] += x[d]), 12);
    x[d] = __builtin_rotateleft32(x[d] ^ (x[a] += x[b]), 8);
    x[b] = __builtin_rotateleft32(x[b] ^ (x[c] += x[d]), 7);
}

// The number takes the place of the counter and of the nonce's first word. The rest of that is
// zero.
static inline void chacha_block(uint32_t block[CHACHA_WORDS], const uint32_t key[CHACHA_KEY_WORDS],
                                uint64_t number) {
    const uint32_t start[CHACHA_WORDS] = {0x61707865,       0x3320646e,
                                          0x79622d32,       0x6b206574,
                                          key[0],           key[1],
                                          key[2],           key[3],
                                          key[4],           key[5],
                                          key[6],           key[7],
                                          (uint32_t)number, (uint32_t)(number >> 32)};
    uint32_t x[CHACHA_WORDS];
    __builtin_memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
#pragma unroll
        for (int i = 0; i < 4; i++)
            chacha_quarter(x, i, 4 + i, 8 + i, 12 + i);
#pragma unroll
        for (int i = 0; i < 4; i++)
            chacha_quarter(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
#pragma unroll
    for (int i = 0; i < CHACHA_WORDS; i++)
        block[i] = x[i] + start[i];
}

#endif
