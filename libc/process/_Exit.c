#include "libc/process/ending.h"
#include <stdlib.h>
#include <unistd.h>

// No claim: nothing here must happen only once, and the host keeps the first status.
void _Exit(int status) {
    __lanec_request_exit(status);
    __builtin_trap();
}

void _exit(int status) {
    _Exit(status);
}
