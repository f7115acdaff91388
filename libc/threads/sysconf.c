#include "libc/posix/file_calls.h"
#include "libc/workers/workers.h"
#include <errno.h>
#include <lanec/client.h>
#include <limits.h>
#include <unistd.h>

// An SM or CU holds about this many warps for each that it can issue at once.
enum { WARPS_PER_SCHEDULER = 16, FEWEST_PROCESSORS = 4, TICKS_PER_SECOND = 100 };

// What Linux always allows a command, and what glibc suggests for a user or a group.
enum { ARGUMENT_BYTES = 128 << 10, USUAL_ENTRY_BYTES = 1024 };

static long most_threads(void) {
    return has_workers() ? worker_count() : 0;
}

// Programs start this many threads, often each with a buffer of its own.
static long processor_count(void) {
    long busy = (most_threads() + 1) / WARPS_PER_SCHEDULER;
    if (busy >= FEWEST_PROCESSORS)
        return busy;
    return most_threads() >= FEWEST_PROCESSORS ? FEWEST_PROCESSORS : 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): designators
#define OPTION(name) [_SC_##name] = _POSIX_##name
#define LIMIT(name) [_SC_##name] = name
// NOLINTEND(bugprone-macro-parentheses)

// What is left out is an option that is absent, or has no limit that is known.
static const int fixed[_SC_XOPEN_VERSION + 1] = {
    OPTION(VERSION),
    OPTION(BARRIERS),
    OPTION(CLOCK_SELECTION),
    OPTION(CPUTIME),
    OPTION(FSYNC),
    OPTION(MAPPED_FILES),
    OPTION(MONOTONIC_CLOCK),
    OPTION(READER_WRITER_LOCKS),
    OPTION(REGEXP),
    OPTION(SEMAPHORES),
    OPTION(SHELL),
    OPTION(SPAWN),
    OPTION(SPIN_LOCKS),
    OPTION(SYNCHRONIZED_IO),
    OPTION(THREADS),
    OPTION(THREAD_ATTR_STACKSIZE),
    OPTION(THREAD_CPUTIME),
    OPTION(THREAD_SAFE_FUNCTIONS),
    OPTION(TIMEOUTS),
    OPTION(TIMERS),
    OPTION(V6_LP64_OFF64),
    OPTION(V7_LP64_OFF64),
    LIMIT(BC_BASE_MAX),
    LIMIT(BC_DIM_MAX),
    LIMIT(BC_SCALE_MAX),
    LIMIT(BC_STRING_MAX),
    LIMIT(COLL_WEIGHTS_MAX),
    LIMIT(EXPR_NEST_MAX),
    LIMIT(HOST_NAME_MAX),
    LIMIT(IOV_MAX),
    LIMIT(LINE_MAX),
    LIMIT(LOGIN_NAME_MAX),
    LIMIT(NGROUPS_MAX),
    LIMIT(RE_DUP_MAX),
    LIMIT(SEM_VALUE_MAX),
    LIMIT(TTY_NAME_MAX),
    [_SC_2_VERSION] = _POSIX2_VERSION,
    [_SC_2_C_BIND] = _POSIX2_C_BIND,
    [_SC_XOPEN_VERSION] = _XOPEN_VERSION,
    [_SC_THREAD_DESTRUCTOR_ITERATIONS] = PTHREAD_DESTRUCTOR_ITERATIONS,
    [_SC_THREAD_KEYS_MAX] = PTHREAD_KEYS_MAX,
    [_SC_THREAD_STACK_MIN] = PTHREAD_STACK_MIN,
    [_SC_ARG_MAX] = ARGUMENT_BYTES,
    [_SC_GETGR_R_SIZE_MAX] = USUAL_ENTRY_BYTES,
    [_SC_GETPW_R_SIZE_MAX] = USUAL_ENTRY_BYTES,
    [_SC_PAGESIZE] = PAGE_BYTES,
    [_SC_CLK_TCK] = TICKS_PER_SECOND,
};

long sysconf(int name) {
    switch (name) {
    case _SC_NPROCESSORS_CONF:
    case _SC_NPROCESSORS_ONLN:
        return processor_count();
    case _SC_THREAD_THREADS_MAX:
        return most_threads();
    case _SC_OPEN_MAX:
        return __lanec_descriptor_count();
    case _SC_PHYS_PAGES:
        return (long)(lanec_client.heap_size / PAGE_BYTES);
    default:
        if (name < 0 || name > _SC_XOPEN_VERSION)
            return result_or_errno(-EINVAL);
        return fixed[name] ? fixed[name] : -1;
    }
}
