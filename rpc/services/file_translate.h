// Between the protocol's numbers and the host's.
#ifndef RPC_SERVICES_FILE_TRANSLATE_H
#define RPC_SERVICES_FILE_TRANSLATE_H

#include "rpc/server/service.h"
#include "rpc/wire/file.h"
#include <errno.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

// These return -1 for a value that the protocol does not have.
int host_open_flags(uint64_t flags);
int host_origin(uint32_t origin);
int host_access_mode(uint64_t wanted);

// POSIX fixes the values of these bits.
static inline mode_t host_permissions(int64_t permissions) {
    return (mode_t)permissions & 07777;
}

struct owners {
    uid_t user;
    gid_t group;
};

// Undoes file_owners(), and adds both to the call's description.
struct owners take_owners(struct service_call *call, int64_t both);

uint32_t device_open_flags(int flags);
enum file_type device_file_type(mode_t mode);

static inline uint64_t microseconds_of(struct timeval time) {
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

// Returns 0, or -ERANGE if the call has no room for the bytes.
int64_t deliver_bytes(struct service_call *call, const void *bytes, size_t size);
int64_t deliver_status(struct service_call *call, const struct stat *status);

// A system call's result, as a service returns it.
static inline int64_t result_of(int64_t returned) {
    return returned < 0 ? -errno : returned;
}

// The same for a call that a signal may interrupt, which is then made again.
#define UNINTERRUPTED(system_call) result_of(TEMP_FAILURE_RETRY(system_call))

#endif
