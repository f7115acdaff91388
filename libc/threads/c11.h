// <threads.h> is <pthread.h> with other names and results.
#ifndef LIBC_THREADS_C11_H
#define LIBC_THREADS_C11_H

#include <errno.h>
#include <pthread.h>
#include <threads.h>

static inline int c11_result(int error) {
    return !error               ? thrd_success
           : error == EBUSY     ? thrd_busy
           : error == ETIMEDOUT ? thrd_timedout
           : error == ENOMEM    ? thrd_nomem
                                : thrd_error;
}

#endif
