#include "libc/internal/host_call.h"
#include <signal.h>
#include <unistd.h>

// The host's processes are out of reach, and so is the program's own group.
int kill(pid_t process, int number) {
    return process == getpid() ? raise(number) : (int)result_or_errno(-EPERM);
}
