// A thread's shareable stack and its thread-locals on the heap. link_step/threads.h has what
// generated code calls.
#ifndef LIBC_WORKERS_STACK_H
#define LIBC_WORKERS_STACK_H

#include "libc/internal/link_step/threads.h"

void __lanec_adopt_main_stack(void);
// Raises the limit of a stack that grows on the heap.
void __lanec_allow_stack(size_t size);
// Moves the end of main's stack. Returns an errno.
int __lanec_limit_main_stack(size_t before, size_t size);
// A part of __lanec_release_stack.
void __lanec_release_copies(void);

// For a warp that has run another thread.
static inline void renew_context(void) {
    __lanec_release_stack();
    __lanec_reset_thread_locals();
}

#endif
