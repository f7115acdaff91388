// Starting a program on the host, and waiting for it.
// build: compact
#define _GNU_SOURCE 1
#include "libc/internal/process.h"
#include "libc/posix/file_calls.h"
#include "libc/signal/signals.h"
#include "libc/time/clocks.h"
#include "rpc/wire/shell.h"

#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

// ---- Actions, which are kept as they travel ----

int posix_spawn_file_actions_init(posix_spawn_file_actions_t *actions) {
    *actions = (posix_spawn_file_actions_t){0};
    return 0;
}

int posix_spawn_file_actions_destroy(posix_spawn_file_actions_t *actions) {
    free(actions->__bytes);
    return 0;
}

__attribute__((noinline)) static int add_action(posix_spawn_file_actions_t *actions,
                                                struct spawn_action action, const char *path) {
    uint32_t limit = (uint32_t)__lanec_descriptor_count();
    if ((uint32_t)action.descriptor >= limit || (uint32_t)action.source >= limit)
        return EBADF;
    size_t size = actions->__size + sizeof action + strlen(path) + 1;
    char *bytes = realloc(actions->__bytes, size);
    if (!bytes)
        return ENOMEM;
    strcpy(mempcpy(bytes + actions->__size, &action, sizeof action), path);
    *actions = (posix_spawn_file_actions_t){bytes, size, actions->__count + 1};
    return 0;
}

int posix_spawn_file_actions_addopen(posix_spawn_file_actions_t *restrict actions, int descriptor,
                                     const char *restrict path, int flags, mode_t permissions) {
    return add_action(
        actions,
        (struct spawn_action){SPAWN_OPEN, descriptor, 0, file_flags_of(flags), permissions}, path);
}

int posix_spawn_file_actions_addclose(posix_spawn_file_actions_t *actions, int descriptor) {
    return add_action(actions, (struct spawn_action){SPAWN_CLOSE, .descriptor = descriptor}, "");
}

int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int first) {
    return add_action(actions, (struct spawn_action){SPAWN_CLOSE_FROM, .descriptor = first}, "");
}

int posix_spawn_file_actions_adddup2(posix_spawn_file_actions_t *actions, int source,
                                     int descriptor) {
    return add_action(actions, (struct spawn_action){SPAWN_DUP2, descriptor, .source = source}, "");
}

int posix_spawn_file_actions_addchdir(posix_spawn_file_actions_t *restrict actions,
                                      const char *restrict path) {
    return add_action(actions, (struct spawn_action){.deed = SPAWN_CHDIR}, path);
}

int posix_spawn_file_actions_addfchdir(posix_spawn_file_actions_t *actions, int folder) {
    return add_action(actions, (struct spawn_action){SPAWN_FCHDIR, .source = folder}, "");
}

// ---- Attributes ----

int posix_spawnattr_init(posix_spawnattr_t *attributes) {
    *attributes = (posix_spawnattr_t){0};
    return 0;
}

int posix_spawnattr_destroy(posix_spawnattr_t *attributes) {
    (void)attributes;
    return 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): types
#define ATTRIBUTE(name, field, type, parameter, value, is_valid)                                   \
    int posix_spawnattr_get##name(const posix_spawnattr_t *restrict attributes,                    \
                                  type *restrict found) {                                          \
        *found = attributes->field;                                                                \
        return 0;                                                                                  \
    }                                                                                              \
    int posix_spawnattr_set##name(posix_spawnattr_t *attributes, parameter) {                      \
        if (!(is_valid))                                                                           \
            return EINVAL;                                                                         \
        attributes->field = value;                                                                 \
        return 0;                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

ATTRIBUTE(flags, __flags, short, short flags, flags, flags >= 0 && flags < 2 * POSIX_SPAWN_SETSID)
ATTRIBUTE(pgroup, __group, pid_t, pid_t group, group, true)
ATTRIBUTE(sigdefault, __defaults, sigset_t, const sigset_t *set, *set, true)
ATTRIBUTE(sigmask, __mask, sigset_t, const sigset_t *set, *set, true)
ATTRIBUTE(schedparam, __parameters, struct sched_param, const struct sched_param *given, *given,
          true)
ATTRIBUTE(schedpolicy, __policy, int, int policy, policy,
          policy >= SCHED_OTHER && policy <= SCHED_RR)

// ---- Starting ----

struct request {
    struct spawn_attributes attributes;
    posix_spawn_file_actions_t actions;
    const char *names[3]; // the search path, the file, and NULL
    char *const *words, *const *variables;
};

// These two only measure if `bytes` is NULL. The first returns a count, and the second a size.
static uint32_t pack_list(char *bytes, size_t *size, const char *const *list) {
    uint32_t count = 0;
    for (; list && list[count]; count++)
        *size += (bytes ? (size_t)(stpcpy(bytes + *size, list[count]) - bytes) - *size
                        : strlen(list[count])) +
                 1;
    return count;
}

static struct spawn_arguments pack(char *bytes, const struct request *request) {
    size_t size = sizeof request->attributes + request->actions.__size;
    if (bytes)
        memcpy(mempcpy(bytes, &request->attributes, sizeof request->attributes),
               request->actions.__bytes, request->actions.__size);
    pack_list(bytes, &size, request->names);
    uint32_t word_count = pack_list(bytes, &size, (const char *const *)request->words);
    pack_list(bytes, &size, (const char *const *)request->variables);
    return (struct spawn_arguments){{size}, request->actions.__count, word_count};
}

static struct spawn_attributes attributes_for(posix_spawnattr_t given, bool searches) {
    uint32_t flags = (uint32_t)given.__flags,
             own_mask = __lanec_signal_mask ? __lanec_signal_mask() : 0;
    return (struct spawn_attributes){
        .flags = flags | (searches ? SPAWN_SEARCHES : 0) |
                 (__lanec_poll_signals ? SPAWN_TELLS_OF_END : 0),
        .blocked = flags & POSIX_SPAWN_SETSIGMASK ? (uint32_t)given.__mask.__bits : own_mask,
        .ignored = lanec_load32(&process.signals.told.ignored, LANEC_DEVICE),
        .defaults = flags & POSIX_SPAWN_SETSIGDEF ? (uint32_t)given.__defaults.__bits : 0,
        .group = given.__group,
        .policy = given.__policy,
        .priority = given.__parameters.sched_priority};
}

__attribute__((noinline)) static int spawn(pid_t *child, const char *search_path, const char *file,
                                           const posix_spawn_file_actions_t *actions,
                                           const posix_spawnattr_t *attributes, char *const *words,
                                           char *const *variables) {
    BRING_IN(__lanec_signal_child);
    struct request request = {
        attributes_for(attributes ? *attributes : (posix_spawnattr_t){0}, search_path),
        actions ? *actions : (posix_spawn_file_actions_t){0},
        {search_path ? search_path : "", file},
        words,
        variables};
    char *bytes = malloc(pack(NULL, &request).command.input_size);
    if (!bytes)
        return ENOMEM;
    struct spawn_arguments arguments = pack(bytes, &request);
    struct host_buffers buffers = {.input = bytes, .input_size = arguments.command.input_size};
    int64_t result = HOST_CALL(OPCODE_SPAWN, arguments, &buffers);
    free(bytes);
    if (result > 0 && child)
        *child = (pid_t)result;
    return result < 0 ? (int)-result : 0;
}

int posix_spawn(pid_t *restrict child, const char *restrict path,
                const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *restrict attributes, char *const *restrict words,
                char *const *restrict variables) {
    return spawn(child, NULL, path, actions, attributes, words, variables);
}

int posix_spawnp(pid_t *restrict child, const char *restrict file,
                 const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *restrict attributes, char *const *restrict words,
                 char *const *restrict variables) {
    return spawn(child, getenv("PATH") ?: "/bin:/usr/bin", file, actions, attributes, words,
                 variables);
}

int64_t __lanec_signal_child(int32_t receiver, int number) {
    struct child_arguments arguments = {receiver, number};
    return HOST_CALL(OPCODE_SIGNAL_CHILD, arguments, NULL);
}

// ---- Waiting ----

__attribute__((noinline)) static pid_t await_child(pid_t wanted, int options,
                                                   struct child_report *report) {
    struct child_arguments arguments = {wanted, options};
    struct host_buffers buffers = {.output = report, .output_capacity = sizeof *report};
    return int_or_errno(INTERRUPTIBLE_CALL(OPCODE_AWAIT_CHILD, arguments, &buffers));
}

static int wait_status_of(struct child_report report) {
    enum { HAS_STOPPED = 0x7f, HAS_DUMPED = 0x80, HAS_CONTINUED = 0xffff };
    switch (report.code) {
    case CLD_EXITED:
        return report.status << 8;
    case CLD_KILLED:
        return report.status;
    case CLD_DUMPED:
        return report.status | HAS_DUMPED;
    case CLD_CONTINUED:
        return HAS_CONTINUED;
    default:
        return report.status << 8 | HAS_STOPPED;
    }
}

pid_t wait4(pid_t wanted, int *status, int options, struct rusage *usage) {
    if (options & ~(WNOHANG | WUNTRACED | WCONTINUED))
        return int_or_errno(-EINVAL);
    struct child_report report;
    pid_t child = await_child(wanted, options | WEXITED, &report);
    if (child > 0 && status)
        *status = wait_status_of(report);
    if (child > 0 && usage)
        *usage = (struct rusage){timeval_of(report.user_microseconds),
                                 timeval_of(report.system_microseconds),
                                 .ru_maxrss = (long)report.most_kilobytes};
    return child;
}

pid_t wait3(int *status, int options, struct rusage *usage) {
    return wait4(WAIT_ANY, status, options, usage);
}

pid_t waitpid(pid_t wanted, int *status, int options) {
    return wait4(wanted, status, options, NULL);
}

pid_t wait(int *status) {
    return wait4(WAIT_ANY, status, 0, NULL);
}

int waitid(idtype_t kind, id_t id, siginfo_t *details, int options) {
    if (kind > P_PGID || (kind != P_ALL && id > INT_MAX) || (kind == P_PID && !id))
        return int_or_errno(-EINVAL);
    struct child_report report = {0};
    pid_t child = await_child(kind == P_ALL   ? WAIT_ANY
                              : kind == P_PID ? (pid_t)id
                                              : -(pid_t)id,
                              options, &report);
    if (child >= 0 && details)
        *details = (siginfo_t){.si_signo = child ? SIGCHLD : 0,
                               .si_code = report.code,
                               .si_status = report.status,
                               .si_pid = child,
                               .si_uid = report.user};
    return child < 0 ? -1 : 0;
}
