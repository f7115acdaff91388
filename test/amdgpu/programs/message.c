// The first thread passes messages to the last: data, a release fence, a flag; then the flag, an
// acquire fence, the data. The two arguments give the fences' scopes by their first letters: none,
// block or device. Exits with 1 if data was missed.
#include <lanec/gpu.h>

enum { MESSAGES = 64 };

static uint64_t data[MESSAGES], flags[MESSAGES];

#define FENCE(order, scope)                                                                        \
    do {                                                                                           \
        if ((scope) == 'b')                                                                        \
            __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_WRKGRP);                            \
        else if ((scope) == 'd')                                                                   \
            __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_DEVICE);                            \
        __asm__ volatile("" ::: "memory");                                                         \
    } while (0)

static void send(char scope) {
    for (int i = 0; i < MESSAGES; i++) {
        data[i] = 1;
        FENCE(__ATOMIC_RELEASE, scope);
        lanec_store64(&flags[i], 1, LANEC_DEVICE);
    }
}

static bool receive(char scope) {
    bool complete = true;
    for (int i = 0; i < MESSAGES; i++) {
        while (!lanec_load64(&flags[i], LANEC_DEVICE))
            continue;
        FENCE(__ATOMIC_ACQUIRE, scope);
        complete &= data[i] == 1;
    }
    return complete;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    if (lanec_thread_index() == 0)
        send(argv[1][0]);
    return lanec_thread_index() == lanec_thread_count() - 1 && !receive(argv[2][0]);
}
