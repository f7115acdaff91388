#include "libc/threads/c11.h"
#include <stdint.h>

void thrd_exit(int result) {
    pthread_exit((void *)(intptr_t)result);
}
