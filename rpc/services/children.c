#include "rpc/services/children.h"

#include "rpc/services/ensemble.h"
#include "rpc/services/file_translate.h"
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

extern const struct service_area shell_area;

struct child {
    pid_t process;
    enum child_kind kind;
    const struct instance *instance; // whose it is, or NULL
    bool is_abandoned;
    bool is_unwanted; // its status is, as by a program that ignores SIGCHLD
    bool tells_instance, is_announced;
    struct child *next;
};

static struct children *children_of(lanec_server *server) {
    return server_area_state(server, &shell_area);
}

// waitpid could end the thread with the mutex held, so these also turn cancelling off.
static int lock(struct children *children) {
    int cancelling;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    pthread_mutex_lock(&children->mutex);
    return cancelling;
}

static void unlock(struct children *children, int cancelling) {
    pthread_mutex_unlock(&children->mutex);
    pthread_setcancelstate(cancelling, NULL);
}

static void forget(struct child **link) {
    struct child *child = *link;
    *link = child->next;
    free(child);
}

static void reap_unwanted(struct children *children) {
    for (struct child **link = &children->first; *link;)
        if ((*link)->is_unwanted && waitpid((*link)->process, NULL, WNOHANG) != 0)
            forget(link);
        else
            link = &(*link)->next;
}

int64_t start_child(struct service_call *call, const struct launch *launch, enum child_kind kind) {
    struct children *children = call->state;
    struct child *child = malloc(sizeof *child);
    int cancelling;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    int64_t process = child ? launch_program(call, launch) : -ENOMEM;
    pthread_mutex_lock(&children->mutex);
    reap_unwanted(children);
    if (process > 0) {
        *child = (struct child){(pid_t)process,
                                kind,
                                call->instance,
                                .is_unwanted = launch->attributes.ignored >> SIGCHLD & 1,
                                .tells_instance = launch->attributes.flags & SPAWN_TELLS_OF_END,
                                .next = children->first};
        children->first = child;
    } else {
        free(child);
    }
    unlock(children, cancelling);
    server_attend_at(call->server, steady_nanoseconds());
    return process;
}

void abandon_children(lanec_server *server, const struct instance *instance) {
    struct children *children = children_of(server);
    int cancelling = lock(children);
    for (struct child *child = children->first; child; child = child->next)
        if (child->instance == instance)
            child->is_abandoned = child->is_unwanted = child->is_announced = true;
    unlock(children, cancelling);
}

bool awaits_command(lanec_server *server) {
    return children_of(server)->running_systems;
}

// ---- SIGCHLD ----

// Returns whether it has ended, and leaves it to be reaped.
static bool announce_if_ended(lanec_server *server, struct child *child) {
    siginfo_t end = {0};
    if (child->is_announced)
        return true;
    if (waitid(P_PID, (id_t)child->process, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && !end.si_pid)
        return false;
    if (!child->instance)
        offer_signal(
            server, SIGCHLD,
            (struct signal_origin){end.si_code, child->process, end.si_uid, end.si_status});
    else if (child->tells_instance)
        tell_instance_of_child(server, child->instance);
    return child->is_announced = true;
}

bool announce_ended_children(lanec_server *server) {
    struct children *children = children_of(server);
    bool has_running = false;
    int cancelling = lock(children);
    for (struct child *child = children->first; child; child = child->next)
        if (child->instance ? child->tells_instance : wants_signal(server, SIGCHLD))
            has_running |= !announce_if_ended(server, child);
    unlock(children, cancelling);
    return has_running;
}

// ---- Waiting and signalling ----

// `wanted` is as waitpid takes it. A handler that reaps every child must not take system's.
static bool is_meant(const struct service_call *call, const struct child *child, pid_t wanted) {
    if (child->instance != call->instance || child->is_abandoned)
        return false;
    if (wanted > 0 || child->kind == CHILD_OF_SYSTEM)
        return child->process == wanted;
    return wanted == -1 || -getpgid(child->process) == (wanted ? wanted : -getpgrp());
}

static struct child **find(const struct service_call *call, struct child **link, pid_t wanted) {
    while (*link && !is_meant(call, *link, wanted))
        link = &(*link)->next;
    return link;
}

bool is_own_child(struct service_call *call, pid_t process) {
    struct children *children = call->state;
    int cancelling = lock(children);
    bool is_own = process > 0 && *find(call, &children->first, process);
    unlock(children, cancelling);
    return is_own;
}

int64_t reap_command(struct service_call *call, pid_t process) {
    struct children *children = call->state;
    int cancelling = lock(children);
    struct child **link = find(call, &children->first, process);
    int64_t result = process > 0 && *link ? -EAGAIN : -ECHILD;
    if (result == -EAGAIN && announce_if_ended(call->server, *link)) {
        int status;
        result = waitpid(process, &status, WNOHANG) > 0 ? status : -ECHILD;
        forget(link);
    }
    unlock(children, cancelling);
    return result;
}

// Returns the process, 0 if it has nothing to tell, or a negative errno. Only the system call gives
// what the child has used.
static int64_t ask_after(struct service_call *call, struct child **link, int options) {
    if (!announce_if_ended(call->server, *link))
        options &= ~WEXITED;
    siginfo_t news = {0};
    struct rusage usage = {0};
    if (syscall(SYS_waitid, P_PID, (*link)->process, &news, options | WNOHANG, &usage) < 0 &&
        options & WEXITED) {
        forget(link); // the application has reaped it
        return -ECHILD;
    }
    if (!news.si_pid)
        return 0;
    struct child_report report = {news.si_code,
                                  news.si_status,
                                  news.si_uid,
                                  .user_microseconds = microseconds_of(usage.ru_utime),
                                  .system_microseconds = microseconds_of(usage.ru_stime),
                                  .most_kilobytes = (uint64_t)usage.ru_maxrss};
    deliver_bytes(call, &report, sizeof report);
    if (!(options & WNOWAIT) && news.si_code != CLD_STOPPED && news.si_code != CLD_CONTINUED)
        forget(link);
    return news.si_pid;
}

int64_t serve_await_child(struct service_call *call) {
    const struct child_arguments *arguments = call->arguments;
    const int events = WEXITED | WSTOPPED | WCONTINUED, options = arguments->option;
    service_describe(call, "%" PRId32 ", %#x", arguments->process, (unsigned)options);
    if (options & ~(events | WNOHANG | WNOWAIT) || !(options & events))
        return -EINVAL;
    struct children *children = call->state;
    int cancelling = lock(children);
    reap_unwanted(children);
    struct child **link = find(call, &children->first, arguments->process);
    int64_t result = *link ? 0 : -ECHILD;
    while (*link &&
           !(result = ask_after(call, link, (*link)->is_unwanted ? options & ~WEXITED : options)))
        link = find(call, &(*link)->next, arguments->process);
    unlock(children, cancelling);
    return result || options & WNOHANG ? result : service_retry_or_interrupt(call);
}

// A child that has not been reaped keeps its number, and that of the group which it leads.
int64_t serve_signal_child(struct service_call *call) {
    const struct child_arguments *arguments = call->arguments;
    pid_t receiver = arguments->process;
    service_describe(call, "%d, %" PRId32, receiver, arguments->option);
    if (receiver == 0 || receiver == -1 || receiver == INT32_MIN)
        return -EPERM;
    struct children *children = call->state;
    int cancelling = lock(children);
    int64_t result = *find(call, &children->first, abs(receiver))
                         ? result_of(kill(receiver, arguments->option))
                     : kill(receiver, 0) < 0 ? -errno
                                             : -EPERM;
    unlock(children, cancelling);
    return result;
}

void *create_children(lanec_server *server) {
    (void)server;
    struct children *children = calloc(1, sizeof *children);
    if (children)
        pthread_mutex_init(&children->mutex, NULL);
    return children;
}

// Those that still run go on, as they do when a native program ends.
void destroy_children(void *state) {
    struct children *children = state;
    while (children->first) {
        waitpid(children->first->process, NULL, WNOHANG);
        forget(&children->first);
    }
    pthread_mutex_destroy(&children->mutex);
    free(children);
}
