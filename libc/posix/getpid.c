#include "libc/internal/host_call.h"
#include "rpc/services/process.h"

#include <unistd.h>

pid_t getpid(void) {
    uint64_t none = 0;
    return (pid_t)HOST_CALL(OPCODE_GETPID, none, NULL);
}
