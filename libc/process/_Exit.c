#include "libc/process/ending.h"
#include <stdlib.h>
#include <unistd.h>

// No claim: it may overtake an exit that is running its handlers.
void _Exit(int status) {
    lanec_lanes lanes = lanec_active_lanes();
    __lanec_request_exit(status);
    __lanec_await_ending(lanes);
}

void _exit(int status) {
    _Exit(status);
}
