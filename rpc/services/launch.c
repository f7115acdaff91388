// The host's posix_spawn can set no umask, limit or niceness, and cannot have a signal ignored. So
// this does the same work, in a child that shares the host's memory and makes only system calls.
#include "rpc/services/launch.h"

#include "rpc/services/births.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/launch_descriptors.h"
#include "rpc/services/signal.h"
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum { STATUS_NOT_RUN = 127 };

struct birth {
    const struct launch *launch;
    uint32_t ignored;
    int folder, mask, report;
    const struct process_limits *limits;
    struct inheritance *inheritance;
};

static bool has(uint32_t mask, int number) {
    return number < SIGNAL_COUNT && mask >> number & 1;
}

// No handler of the host's may run here. An application may ignore SIGPIPE for its own sake.
static void set_signals(const struct birth *birth) {
    const struct spawn_attributes *attributes = &birth->launch->attributes;
    sigset_t blocked;
    sigemptyset(&blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) < 0)
            continue;
        bool is_ignored =
            has(birth->ignored, number) || (action.sa_handler == SIG_IGN && number != SIGPIPE);
        action = (struct sigaction){
            .sa_handler = is_ignored && !has(attributes->defaults, number) ? SIG_IGN : SIG_DFL};
        sigaction(number, &action, NULL);
        if (has(attributes->blocked, number))
            sigaddset(&blocked, number);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
}

// The rest return false with errno. libc's seteuid would act on the host's threads too.
static bool set_attributes(const struct spawn_attributes *attributes) {
    uint32_t flags = attributes->flags;
    struct sched_param parameters = {attributes->priority};
    if (flags & POSIX_SPAWN_SETSCHEDULER
            ? sched_setscheduler(0, attributes->policy, &parameters) < 0
            : flags & POSIX_SPAWN_SETSCHEDPARAM && sched_setparam(0, &parameters) < 0)
        return false;
    if ((flags & POSIX_SPAWN_SETSID && setsid() < 0) ||
        (flags & POSIX_SPAWN_SETPGROUP && setpgid(0, attributes->group) < 0))
        return false;
    return !(flags & POSIX_SPAWN_RESETIDS) || (syscall(SYS_setresgid, -1, getgid(), -1) == 0 &&
                                               syscall(SYS_setresuid, -1, getuid(), -1) == 0);
}

static bool lower_limit(int resource, uint64_t soft, uint64_t hard) {
    struct rlimit limit;
    if (soft == UINT64_MAX)
        return true;
    if (getrlimit((unsigned)resource, &limit) < 0)
        return false;
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    return setrlimit((unsigned)resource, &limit) == 0;
}

static bool set_limits(const struct process_limits *limits) {
    for (int resource = 0; resource < LIMITED_RESOURCES; resource++)
        if (!lower_limit(resource, limits->soft[resource], limits->hard[resource]))
            return false;
    return !limits->extra_niceness ||
           setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + limits->extra_niceness) == 0;
}

// The host's execvpe would search the host's PATH, and not the program's.
static void run_from_path(const struct launch *launch) {
    size_t name_size = strlen(launch->file) + 1;
    int error = ENOENT;
    for (const char *folder = launch->search_path, *end = NULL; !end || *end; folder = end + 1) {
        end = strchrnul(folder, ':');
        char path[PATH_MAX];
        size_t length = (size_t)(end - folder);
        if (length + 1 + name_size > sizeof path)
            continue;
        memcpy(mempcpy(mempcpy(path, folder, length), "/", length ? 1 : 0), launch->file,
               name_size);
        execve(path, launch->words, launch->variables);
        if (errno != ENOENT && errno != ENOTDIR && errno != EACCES)
            return;
        error = errno == EACCES ? EACCES : error;
    }
    errno = error;
}

__attribute__((noinline)) static _Noreturn void become_program(struct birth birth) {
    const struct launch *launch = birth.launch;
    if (birth.mask != HOSTS_MASK)
        umask((mode_t)birth.mask);
    if ((birth.folder < 0 || fchdir(birth.folder) == 0) && set_attributes(&launch->attributes) &&
        arrange_descriptors(birth.inheritance, launch, &birth.report) && set_limits(birth.limits)) {
        set_signals(&birth);
        if (launch->attributes.flags & SPAWN_SEARCHES && *launch->file &&
            !strchr(launch->file, '/'))
            run_from_path(launch);
        else
            execve(launch->file, launch->words, launch->variables);
    }
    int error = errno;
    write_whole(birth.report, &error, sizeof error);
    _exit(STATUS_NOT_RUN);
}

// The server's threads block every signal. fork would copy the driver's vast mappings.
static int64_t give_birth(const struct birth *birth) {
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0)
        become_program(*birth);
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    return result_of(child);
}

// The child tells of a failure by a pipe, since a sanitizer or an emulator makes vfork a fork.
int64_t launch_program(const struct service_call *call, const struct launch *launch) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return -errno;
    struct file_table *files = files_of_caller(call);
    struct open_file *folder = file_table_folder(files);
    struct birth birth = {launch,
                          .ignored = launch->attributes.ignored | ignored_signals(call->server),
                          .folder = folder ? folder->fd : -1,
                          .mask = file_table_mask(files),
                          .report = ends[1],
                          .limits = file_table_process_limits(files)};
    int error = plan_descriptors(files, launch, ends[1], &birth.inheritance);
    bool holds_closes = hold_back_closes();
    int64_t child = error ? -error : give_birth(&birth);
    close(ends[1]);
    if (child > 0 && UNINTERRUPTED(read(ends[0], &error, sizeof error)) == sizeof error) {
        UNINTERRUPTED(waitpid((pid_t)child, NULL, 0));
        child = -error;
    }
    if (holds_closes)
        let_closes_go();
    close(ends[0]);
    release_descriptors(birth.inheritance);
    open_file_release(folder);
    return child;
}
