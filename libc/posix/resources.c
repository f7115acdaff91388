// What the program runs on, may use, and has used.
// build: compact
#include "libc/internal/link_step/threads.h"
#include "libc/posix/file_calls.h"
#include "libc/time/clocks.h"
#include "rpc/wire/process.h"
#include "rpc/wire/shell.h"

#include <lanec/client.h>
#include <lanec/version.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#ifdef __AMDGPU__
#define MACHINE "amdgcn"
#else
#define MACHINE "nvptx64"
#endif

enum { MICROSECONDS_PER_TICK = 10000 };

__attribute__((noinline)) static bool describe_host(struct host_description *host) {
    uint32_t none = 0;
    struct host_buffers buffers = {.output = host, .output_capacity = sizeof *host};
    return result_or_errno(HOST_CALL(OPCODE_DESCRIBE_HOST, none, &buffers)) == 0;
}

int uname(struct utsname *names) {
    struct host_description host;
    if (!describe_host(&host))
        return -1;
    *names = (struct utsname){"lanec", "", LANEC_VERSION, LANEC_VERSION, MACHINE};
    strlcpy(names->nodename, host.name, sizeof names->nodename);
    return 0;
}

int gethostname(char *name, size_t capacity) {
    struct host_description host;
    if (!describe_host(&host))
        return -1;
    return (int)result_or_errno(strlcpy(name, host.name, capacity) < capacity ? 0 : -ENAMETOOLONG);
}

int getrusage(int who, struct rusage *usage) {
    if (who == RUSAGE_SELF || who == RUSAGE_THREAD) {
        *usage = (struct rusage){.ru_utime = timeval_of((uint64_t)clock())};
        return 0;
    }
    if (who != RUSAGE_CHILDREN)
        return (int)result_or_errno(-EINVAL);
    struct host_description host;
    if (!describe_host(&host))
        return -1;
    *usage = (struct rusage){.ru_utime = timeval_of(host.commands_user_microseconds),
                             .ru_stime = timeval_of(host.commands_system_microseconds)};
    return 0;
}

clock_t times(struct tms *spent) {
    // Without host access no command can have run.
    struct host_description host = {0};
    int saved_errno = errno;
    describe_host(&host);
    errno = saved_errno;
    clock_t ticks = clock() / MICROSECONDS_PER_TICK;
    if (spent)
        *spent = (struct tms){ticks, 0,
                              (clock_t)(host.commands_user_microseconds / MICROSECONDS_PER_TICK),
                              (clock_t)(host.commands_system_microseconds / MICROSECONDS_PER_TICK)};
    return ticks;
}

static rlim_t fixed_limit(int resource) {
    return resource == RLIMIT_STACK  ? MAIN_STACK_BYTES
           : resource == RLIMIT_DATA ? lanec_client.heap_size
           : resource == RLIMIT_CORE ? 0
                                     : RLIM_INFINITY;
}

int getrlimit(int resource, struct rlimit *limits) {
    if (resource < 0 || resource > RLIMIT_AS)
        return (int)result_or_errno(-EINVAL);
    if (resource != RLIMIT_NOFILE) {
        rlim_t most = fixed_limit(resource);
        struct limit own =
            __lanec_lowered_limit ? __lanec_lowered_limit(resource) : (struct limit){most, most};
        *limits =
            (struct rlimit){own.soft < most ? own.soft : most, own.hard < most ? own.hard : most};
        return 0;
    }
    int64_t both = result_or_errno(__lanec_descriptor_call(OPCODE_DESCRIPTOR_LIMITS, 0, 0));
    if (both < 0)
        return -1;
    *limits = (struct rlimit){(uint32_t)both, (rlim_t)both >> 32};
    return 0;
}

// Returns LEAST_NICE less the niceness, or -1.
static int call_on_priority(struct priority_arguments arguments) {
    return int_or_errno(HOST_CALL(OPCODE_PRIORITY, arguments, NULL));
}

int getpriority(int which, id_t who) {
    int result = call_on_priority((struct priority_arguments){which, .who = who});
    return result < 0 ? -1 : LEAST_NICE - result;
}

int setpriority(int which, id_t who, int niceness) {
    return call_on_priority((struct priority_arguments){which, who, true, niceness});
}

int nice(int step) {
    int result = call_on_priority((struct priority_arguments){.which = PRIO_PROCESS});
    if (result < 0)
        return -1;
    if (setpriority(PRIO_PROCESS, 0, __builtin_elementwise_add_sat(LEAST_NICE - result, step)) < 0)
        return int_or_errno(errno == EACCES ? -EPERM : -errno);
    return getpriority(PRIO_PROCESS, 0);
}
