// Kernels that write a word, let the host copy it out and another word in, and read that one. Each
// is named for its release and its acquire.
#include <lanec/gpu.h>

enum { READY, ANSWERED, RESULT };

#define NONE (void)0
#define DEVICE(order) __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_DEVICE)
#define SYSTEM(order) __atomic_thread_fence(order)

#define KERNEL(name, release, acquire)                                                             \
    LANEC_KERNEL void name(uint64_t *words, uint64_t *host) {                                      \
        words[0] = 1;                                                                              \
        release;                                                                                   \
        signal_and_wait(host);                                                                     \
        acquire;                                                                                   \
        host[RESULT] = words[1 + lanec_lane_index()];                                              \
    }

static void signal_and_wait(uint64_t *host) {
    __asm__ volatile("" ::: "memory");
    lanec_store64(&host[READY], 1, LANEC_SYSTEM);
    while (!lanec_load64(&host[ANSWERED], LANEC_SYSTEM))
        lanec_pause(1);
    __asm__ volatile("" ::: "memory");
}

KERNEL(system_system, SYSTEM(__ATOMIC_RELEASE), SYSTEM(__ATOMIC_ACQUIRE))
KERNEL(none_system, NONE, SYSTEM(__ATOMIC_ACQUIRE))
KERNEL(device_system, DEVICE(__ATOMIC_RELEASE), SYSTEM(__ATOMIC_ACQUIRE))
KERNEL(system_none, SYSTEM(__ATOMIC_RELEASE), NONE)
KERNEL(system_device, SYSTEM(__ATOMIC_RELEASE), DEVICE(__ATOMIC_ACQUIRE))
