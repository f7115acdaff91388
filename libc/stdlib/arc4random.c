// The host gives one key. Each thread then draws blocks of its stream, with no round trip.
#include "libc/internal/exit.h"
#include "libc/internal/host_call.h"
#include "libc/stdlib/chacha.h"
#include "libc/threads/once.h"
#include "rpc/wire/process.h"
#include <lanec/gpu.h>
#include <stdlib.h>

static uint32_t key[CHACHA_KEY_WORDS];
static uint64_t key_state, blocks_drawn;

static _Thread_local struct {
    uint32_t words[CHACHA_WORDS], left;
    bool has_seen_key;
} own;

static void fetch_key(void *unused) {
    (void)unused;
    struct host_buffers buffers = {.output = key, .output_capacity = sizeof key};
    uint32_t none = 0;
    if (HOST_CALL(OPCODE_RANDOM_BYTES, none, &buffers) != sizeof key)
        __lanec_fatal("arc4random cannot get its key from the host, as with --no-host-access");
}

__attribute__((noinline)) static void draw_block(void) {
    if (!own.has_seen_key)
        __lanec_run_once(&key_state, fetch_key, NULL);
    own.has_seen_key = true;
    chacha_block(own.words, key, lanec_fetch_add64(&blocks_drawn, 1));
    own.left = CHACHA_WORDS;
}

uint32_t arc4random(void) {
    if (!own.left)
        draw_block();
    return own.words[--own.left];
}

void arc4random_buf(void *bytes, size_t size) {
    uint32_t word = 0;
    for (size_t i = 0; i < size; i++, word >>= 8) {
        word = i % sizeof word ? word : arc4random();
        ((unsigned char *)bytes)[i] = (unsigned char)word;
    }
}

// The lowest few values would make some remainders likelier than others.
uint32_t arc4random_uniform(uint32_t limit) {
    if (limit < 2)
        return 0;
    uint32_t value;
    do
        value = arc4random();
    while (value < -limit % limit);
    return value % limit;
}
