// The host keeps the limits, and enforces all but that on the stack.
// build: compact
#include "libc/malloc/slabs.h"
#include "libc/posix/file_calls.h"
#include "libc/workers/stack.h"

#include <sys/resource.h>

// Without host access it stays as it was.
struct limit __lanec_lowered_limit(int resource) {
    struct limit limit = {RLIM_INFINITY, RLIM_INFINITY};
    struct limit_arguments arguments = {.resource = (uint32_t)resource};
    struct host_buffers buffers = {.output = &limit, .output_capacity = sizeof limit};
    HOST_CALL(OPCODE_LIMIT, arguments, &buffers);
    return limit;
}

// Returns 0 or a negative errno.
static int64_t change_limit(int resource, struct rlimit before, struct rlimit wanted) {
    if (wanted.rlim_max > before.rlim_max)
        return -EPERM;
    if (wanted.rlim_cur == before.rlim_cur && wanted.rlim_max == before.rlim_max)
        return 0;
    int error =
        resource == RLIMIT_STACK ? __lanec_limit_main_stack(before.rlim_cur, wanted.rlim_cur) : 0;
    if (error)
        return -error;
    struct limit_arguments arguments = {
        (uint32_t)resource, true, {wanted.rlim_cur, wanted.rlim_max}};
    int64_t result = HOST_CALL(OPCODE_LIMIT, arguments, NULL);
    if (result < 0 && resource == RLIMIT_STACK)
        __lanec_limit_main_stack(wanted.rlim_cur, before.rlim_cur);
    if (result == 0 && (resource == RLIMIT_DATA || resource == RLIMIT_AS))
        __lanec_trim_heap(); // The host would not see what malloc took from its spares.
    return result;
}

int setrlimit(int resource, const struct rlimit *limits) {
    BRING_IN(__lanec_lowered_limit);
    if (limits->rlim_cur > limits->rlim_max)
        return (int)result_or_errno(-EINVAL);
    if (resource == RLIMIT_NOFILE && limits->rlim_max <= DESCRIPTOR_LIMIT) {
        struct file_arguments arguments = {
            .option = true,
            .value = two_numbers((int64_t)limits->rlim_cur, (int64_t)limits->rlim_max)};
        return int_or_errno(HOST_CALL(OPCODE_DESCRIPTOR_LIMITS, arguments, NULL));
    }
    struct rlimit before;
    return getrlimit(resource, &before) < 0 ? -1
                                            : int_or_errno(change_limit(resource, before, *limits));
}
