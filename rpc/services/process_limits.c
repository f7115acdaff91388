#include "rpc/services/process_limits.h"

#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"
#include "rpc/services/signal.h"
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>

_Static_assert(RLIMIT_AS == LIMITED_RESOURCES - 1 && RLIMIT_NOFILE == 7, "the numbers are ours");

void lift_limits(struct process_limits *limits) {
    for (int resource = 0; resource < LIMITED_RESOURCES; resource++)
        limits->soft[resource] = limits->hard[resource] = UINT64_MAX;
    limits->started = steady_nanoseconds();
}

// Instances share the heap and the clock. The host's libc counts no threads of the device's.
static bool can_enforce(const struct service_call *call, uint32_t resource) {
    if (resource == RLIMIT_CPU || resource == RLIMIT_DATA || resource == RLIMIT_AS)
        return !call->instance;
    return resource != RLIMIT_NPROC && resource != RLIMIT_NOFILE;
}

int64_t serve_limit(struct service_call *call) {
    const struct limit_arguments *arguments = call->arguments;
    struct process_limits *limits = file_table_process_limits(call->state);
    uint32_t resource = arguments->resource;
    struct limit wanted = arguments->limit;
    service_describe(call, "%" PRIu32, resource);
    if (resource >= LIMITED_RESOURCES || wanted.soft > wanted.hard)
        return -EINVAL;
    struct limit before = {limits->soft[resource], limits->hard[resource]};
    if (!arguments->sets)
        return deliver_bytes(call, &before, sizeof before);
    service_describe(call, ", %" PRIu64 ", %" PRIu64, wanted.soft, wanted.hard);
    if (wanted.hard > before.hard || !can_enforce(call, resource))
        return -EPERM;
    // What was printed before still goes by the old limit.
    if (resource == RLIMIT_FSIZE && !service_output_is_written(call, OWN_OUTPUT))
        return service_await_output(call, OWN_OUTPUT);
    limits->soft[resource] = wanted.soft, limits->hard[resource] = wanted.hard;
    server_attend_at(call->server, steady_nanoseconds());
    return 0;
}

uint64_t heap_limit(const struct process_limits *limits) {
    uint64_t data = limits->soft[RLIMIT_DATA], all = limits->soft[RLIMIT_AS];
    return data < all ? data : all;
}

// As on Linux, each SIGXCPU raises the soft limit by a second.
void enforce_time_limit(lanec_server *server, uint64_t now) {
    struct process_limits *limits = file_table_process_limits(files_of(server));
    uint64_t used = (now - limits->started) / SECOND;
    if (used >= limits->hard[RLIMIT_CPU]) {
        impose_signal(server, SIGKILL);
        return;
    }
    if (used >= limits->soft[RLIMIT_CPU]) {
        limits->soft[RLIMIT_CPU] = used + 1;
        impose_signal(server, SIGXCPU);
    }
    if (limits->soft[RLIMIT_CPU] < UINT32_MAX)
        server_attend_at(server, limits->started + limits->soft[RLIMIT_CPU] * SECOND);
}

bool has_size_limit(const struct process_limits *limits) {
    return limits->soft[RLIMIT_FSIZE] != UINT64_MAX;
}

bool cut_to_size_limit(const struct process_limits *limits, int fd, int64_t start, size_t *size) {
    struct stat status;
    if (!has_size_limit(limits) || !*size || fstat(fd, &status) < 0 || !S_ISREG(status.st_mode))
        return true;
    if (fcntl(fd, F_GETFL) & O_APPEND)
        start = status.st_size;
    else if (start == AT_POSITION)
        start = lseek(fd, 0, SEEK_CUR);
    if (start < 0)
        return true;
    uint64_t limit = limits->soft[RLIMIT_FSIZE];
    uint64_t room = limit > (uint64_t)start ? limit - (uint64_t)start : 0;
    *size = *size < room ? *size : room;
    return room;
}

bool refuses_length(struct service_call *call, const char *path, int fd, int64_t length) {
    struct stat status;
    if (length < 0 ||
        (uint64_t)length <= file_table_process_limits(call->state)->soft[RLIMIT_FSIZE] ||
        fstatat(fd < 0 ? AT_FDCWD : fd, path, &status, AT_EMPTY_PATH) < 0 ||
        !S_ISREG(status.st_mode) || length <= status.st_size)
        return false;
    if (!call->instance)
        note_oversized_file(call->server, false);
    return true;
}
