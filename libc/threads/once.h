// What pthread_once and std::call_once share.
#ifndef LIBC_THREADS_ONCE_H
#define LIBC_THREADS_ONCE_H

#include <stdint.h>

// The state is zero at first, and all ones once the function has returned.
void __lanec_run_once(uint64_t *state, void (*function)(void *), void *argument);

#endif
