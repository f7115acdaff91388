#include "rpc/wire/shell.h"

#include "rpc/services/file_handlers.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// One block: a NULL-terminated list of the input's strings, then a private copy of them.
static char **split_input(const struct service_call *call) {
    size_t size = call->input_size;
    char **list = malloc((size + 1) * sizeof *list + size), **end = list;
    if (!list)
        return NULL;
    char *texts = memcpy(list + size + 1, call->input, size);
    texts[size - 1] = '\0';
    for (size_t at = 0; at < size; at += strlen(texts + at) + 1)
        *end++ = texts + at;
    *end = NULL;
    return list;
}

// Returns an errno, or 0.
static int spawn_with(posix_spawn_file_actions_t *streams, char **texts, pid_t *shell) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    // Server threads block every signal, and the loader ignores SIGPIPE.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *words[] = {"sh", "-c", "--", texts[0], NULL};
    error = posix_spawn(shell, "/bin/sh", streams, &attributes, words, texts + 1);
    posix_spawnattr_destroy(&attributes);
    return error;
}

// The shell gets what the device's descriptors 0, 1 and 2 name now.
static int spawn_shell(lanec_server *server, char **texts, pid_t *shell) {
    posix_spawn_file_actions_t streams;
    int error = posix_spawn_file_actions_init(&streams);
    if (error)
        return error;
    // By way of copies, since one stream may have the number that another is about to take.
    int copies[3] = {-1, -1, -1};
    for (int fd = 0; fd < 3 && !error; fd++) {
        struct open_file *file = find_standard_stream(server, fd);
        if (!file || file->fd < 0)
            error = posix_spawn_file_actions_addclose(&streams, fd);
        else if ((copies[fd] = fcntl(file->fd, F_DUPFD_CLOEXEC, 3)) < 0)
            error = errno;
        else
            error = posix_spawn_file_actions_adddup2(&streams, copies[fd], fd);
        open_file_release(file);
    }
    if (!error)
        error = spawn_with(&streams, texts, shell);
    posix_spawn_file_actions_destroy(&streams);
    for (int fd = 0; fd < 3; fd++)
        if (copies[fd] >= 0)
            close(copies[fd]);
    return error;
}

// The call keeps the texts, and its progress is the shell's process.
static int start_command(struct service_call *call) {
    call->kept = split_input(call);
    call->release = free;
    pid_t shell = 0;
    int error = call->kept ? spawn_shell(call->server, call->kept, &shell) : ENOMEM;
    call->progress = (uint64_t)shell;
    return error;
}

static int64_t handle_run_command(struct service_call *call) {
    const struct run_command_arguments *arguments = call->arguments;
    if (call->input_size == 0 || call->input_size != arguments->input_size)
        return call->input_size ? -E2BIG : -EINVAL;
    if (!service_output_is_written(call, OWN_OUTPUT))
        return service_await_output(call, OWN_OUTPUT);
    // The command's output follows that of other warps too, unless theirs has stalled.
    if (!service_output_is_written(call, ALL_OUTPUT) &&
        service_age_nanoseconds(call) < STALL_NANOSECONDS)
        return service_retry_later(call);
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    int status, error = call->progress ? 0 : start_command(call);
    char **texts = call->kept;
    if (texts)
        service_describe_text(call, texts[0], strlen(texts[0]));
    if (error)
        return -error;
    int64_t ended = UNINTERRUPTED(waitpid((pid_t)call->progress, &status, WNOHANG));
    return ended > 0 ? status : ended < 0 ? ended : service_retry_later(call);
}

static const struct service services[] = {
    {"system", handle_run_command, .needs_host_access = true},
};

const struct service_area shell_area = {
    .first_opcode = SHELL_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
};
