// Does the work that its first argument names as many thousand times as its second says, so that
// the difference in a counter between two runs is that work's.
#include <lanec/client.h>
#include <lanec/gpu.h>

enum { THREADS = 32, SECTOR_WORDS = 8 };

static _Alignas(32) volatile uint32_t words[THREADS * SECTOR_WORDS];
static volatile double wide = 1.5;
static volatile float narrow = 1.5F;

// This program prints nothing, so the last word of the output ring is host memory to play with.
static uint64_t *host_word(void) {
    return &lanec_client.ring[lanec_client.ring_size / sizeof(uint64_t) - 1];
}

static void store_with_release(uint64_t *word) {
#ifdef __NVPTX__
    __asm__ volatile("st.release.sys.b64 [%0], 0;" : : "l"(word) : "memory");
#else
    __atomic_store_n(word, 0, __ATOMIC_RELEASE);
#endif
}

static void load_with_acquire(const uint64_t *word) {
    uint64_t value;
#ifdef __NVPTX__
    __asm__ volatile("ld.acquire.sys.b64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
#else
    value = __atomic_load_n(word, __ATOMIC_ACQUIRE);
#endif
    (void)value;
}

static void work(char kind, uint64_t *on_host, volatile uint32_t *locals, uint32_t thread) {
    switch (kind) {
    case 'r':
        store_with_release(on_host);
        break;
    case 'a':
        load_with_acquire(on_host);
        break;
    case 'f':
        lanec_store64(on_host, 0, LANEC_SYSTEM);
        // Each fence is here only to be counted.
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
        break;
    case 'g':
        words[thread] = 1;
        lanec_release_fence(LANEC_DEVICE);
        break;
    case 'n':
        words[thread] = 1;
        break;
    case 's':
        words[thread * SECTOR_WORDS] = 1;
        break;
    case 'l':
        locals[0] = 1;
        break;
    case 'u':
        locals[thread] = 1;
        break;
    case 'd':
        wide = wide + (double)narrow;
        break;
    default:
        narrow = narrow + 1;
    }
}

int main(int argc, char **argv) {
    char kind = argv[1][0];
    uint64_t *on_host = host_word();
    uint32_t thread = lanec_thread_id(LANEC_X);
    volatile uint32_t locals[THREADS];
#pragma nounroll
    for (int i = 1000 * (argv[argc - 1][0] - '0'); i; i--)
        work(kind, on_host, locals, thread);
    return 0;
}
