#include "libc/internal/host_call.h"
#include "rpc/wire/process.h"

#include <unistd.h>

static int64_t ask_host(enum identity which) {
    struct identity_arguments arguments = {which};
    return HOST_CALL(OPCODE_IDENTITY, arguments, NULL);
}

pid_t getpid(void) {
    return (pid_t)ask_host(IDENTITY_PROCESS);
}

uid_t getuid(void) {
    return (uid_t)ask_host(IDENTITY_USER);
}

uid_t geteuid(void) {
    return (uid_t)ask_host(IDENTITY_EFFECTIVE_USER);
}

gid_t getgid(void) {
    return (gid_t)ask_host(IDENTITY_GROUP);
}

gid_t getegid(void) {
    return (gid_t)ask_host(IDENTITY_EFFECTIVE_GROUP);
}
