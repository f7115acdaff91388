// A POSIX or C11 thread: the first lane of a worker warp.
#ifndef LIBC_THREADS_THREAD_H
#define LIBC_THREADS_THREAD_H

#include "libc/internal/link_step/parts.h"
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>

// Each is added to the state once. Whoever adds the second frees the record.
enum { THREAD_HAS_ENDED = 1, THREAD_IS_DISOWNED = 2 };

struct thread {
    uint64_t state, is_cancelled;
    void *(*posix_function)(void *);
    int (*c11_function)(void *);
    void *argument, *result;
    size_t stack_size;
    uint32_t signal_mask;
    uint32_t signal_box; // those that pthread_kill has sent
    jmp_buf exit_point;
};

// NULL in main, and in the lanes of a grid or a team. Their pthread_t is odd.
extern _Thread_local struct thread *__lanec_own_thread;
// For whoever joins main.
extern struct thread __lanec_main_thread;

// NULL for a lane of a grid or a team.
static inline struct thread *record_of(pthread_t id) {
    const pthread_t main_id = 1;
    return id == main_id ? &__lanec_main_thread : id % 2 ? NULL : (struct thread *)id;
}

// Returns an errno.
int __lanec_create_thread(pthread_t *created, const struct thread *wanted);
// Other than main.
extern uint64_t __lanec_live_threads;

OPTIONAL void __lanec_run_cleanups(void);
OPTIONAL void __lanec_destroy_key_values(void);
OPTIONAL void __lanec_omp_disband_team(void);

#endif
