// What setrlimit has made of a process's limits. The host's own stay as they are, so the services
// enforce these, and children inherit them.
#ifndef RPC_SERVICES_PROCESS_LIMITS_H
#define RPC_SERVICES_PROCESS_LIMITS_H

#include "rpc/server/service.h"
#include "rpc/wire/file.h"

struct process_limits {
    _Atomic uint64_t soft[LIMITED_RESOURCES], hard[LIMITED_RESOURCES];
    uint64_t started;           // the time that RLIMIT_CPU counts from
    _Atomic int extra_niceness; // of an instance, beyond the host's
};

void lift_limits(struct process_limits *limits);
int64_t serve_limit(struct service_call *call);

// In bytes.
uint64_t heap_limit(const struct process_limits *limits);
// For service_attend.
void enforce_time_limit(lanec_server *server, uint64_t now);

bool has_size_limit(const struct process_limits *limits);
// Shortens a write at that offset, or AT_POSITION. Returns false if that leaves nothing of it.
bool cut_to_size_limit(const struct process_limits *limits, int fd, int64_t start, size_t *size);
// Whether the file, by its path or else its descriptor, may not grow so long. Raises SIGXFSZ then.
bool refuses_length(struct service_call *call, const char *path, int fd, int64_t length);

#endif
