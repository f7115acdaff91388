// The services that start a child: system, popen and posix_spawn.
#include "rpc/services/children.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/launch.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A private copy of the input that ends in a null, and room for a pointer to each of its parts.
struct texts {
    char *next, *end;
    size_t count;
    char *list[];
};

// The call keeps it.
static struct texts *copy_input(struct service_call *call) {
    size_t size = call->input_size, most = size + 2;
    struct texts *texts = call->kept = malloc(sizeof *texts + most * sizeof *texts->list + size);
    call->release = free;
    if (!texts)
        return NULL;
    char *bytes = memcpy(texts->list + most, call->input, size);
    bytes[size - 1] = '\0';
    *texts = (struct texts){bytes, .end = bytes + size};
    return texts;
}

// Lists the next parts, each of them `head` bytes and a string. Returns whether there were enough.
static bool take_parts(struct texts *texts, size_t count, size_t head) {
    for (; count && (size_t)(texts->end - texts->next) > head; count--) {
        texts->list[texts->count++] = texts->next;
        texts->next += head + strlen(texts->next + head) + 1;
    }
    return !count;
}

// Takes all the rest.
static char **take_environment(struct texts *texts) {
    char **variables = texts->list + texts->count;
    take_parts(texts, SIZE_MAX, 0);
    texts->list[texts->count] = NULL;
    return variables;
}

// The call's progress becomes the shell's process. Returns an errno.
static int start_command(struct service_call *call, int piped, int end) {
    struct texts *texts = copy_input(call);
    if (!texts)
        return ENOMEM;
    take_parts(texts, 1, 0);
    struct launch launch = {.file = "/bin/sh",
                            .words = (char *[]){"sh", "-c", "--", texts->list[0], NULL},
                            .variables = take_environment(texts),
                            .piped = piped,
                            .pipe_end = end};
    int64_t shell = start_child(call, &launch, piped < 0 ? CHILD_OF_SYSTEM : CHILD_OF_POPEN);
    call->progress = shell < 0 ? 0 : (uint64_t)shell;
    return shell < 0 ? (int)-shell : 0;
}

// Returns 0 once the command may start, and else what the handler is to return.
static int64_t prepare_command(struct service_call *call) {
    const struct run_command_arguments *arguments = call->arguments;
    if (call->input_size == 0 || call->input_size != arguments->input_size)
        return call->input_size ? -E2BIG : -EINVAL;
    if (!service_output_is_written(call, OWN_OUTPUT))
        return service_await_output(call, OWN_OUTPUT);
    // The command's output follows that of other warps too, unless theirs has stalled.
    if (!service_output_is_written(call, ALL_OUTPUT) &&
        service_age_nanoseconds(call) < STALL_NANOSECONDS)
        return service_retry_later(call);
    return call->may_block ? 0 : SERVICE_WOULD_BLOCK;
}

static void describe_command(struct service_call *call) {
    const struct texts *texts = call->kept;
    if (texts)
        service_describe_text(call, texts->list[0], strlen(texts->list[0]));
}

static int64_t handle_run_command(struct service_call *call) {
    struct children *children = call->state;
    int64_t result = prepare_command(call);
    if (result)
        return result;
    if (!call->progress) {
        children->running_systems++;
        result = -start_command(call, -1, -1);
    }
    describe_command(call);
    result = result ? result : reap_command(call, (pid_t)call->progress);
    if (result == -EAGAIN && call->progress) {
        if (!service_is_interrupted(call))
            return service_retry_later(call);
        result = two_numbers(0, (int64_t)call->progress);
    }
    children->running_systems--;
    return result;
}

static int64_t start_piped(struct service_call *call, int piped) {
    int ends[2]; // The command's stdin is the first, and its stdout the second.
    if (pipe2(ends, O_CLOEXEC) < 0)
        return -errno;
    struct open_file *ours = open_file_adopt(ends[1 - piped]);
    int64_t descriptor = ours ? file_table_add(files_of_caller(call), ours, 3, false) : -ENOMEM;
    open_file_release(ours);
    int error = descriptor < 0 ? 0 : start_command(call, piped, ends[piped]);
    close(ends[piped]);
    if (error)
        file_table_close(files_of_caller(call), descriptor);
    return error ? -error : descriptor;
}

static int64_t handle_start_command(struct service_call *call) {
    const struct start_command_arguments *arguments = call->arguments;
    int64_t result = arguments->piped_stream > STDOUT_FILENO ? -EINVAL : prepare_command(call);
    if (result)
        return result;
    int64_t descriptor = start_piped(call, (int)arguments->piped_stream);
    describe_command(call);
    if (descriptor < 0)
        return descriptor;
    service_describe_result(call, "%" PRId64, descriptor);
    return two_numbers(descriptor, (int64_t)call->progress);
}

static int64_t handle_await_command(struct service_call *call) {
    const struct await_command_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32, arguments->process);
    int64_t result = reap_command(call, arguments->process);
    return result == -EAGAIN ? service_retry_or_interrupt(call) : result;
}

// Returns whether the input is as the arguments say.
static bool read_launch(struct texts *texts, const struct spawn_arguments *arguments,
                        struct launch *launch) {
    if ((size_t)(texts->end - texts->next) < sizeof launch->attributes)
        return false;
    memcpy(&launch->attributes, texts->next, sizeof launch->attributes);
    texts->next += sizeof launch->attributes;
    if (!take_parts(texts, arguments->action_count, sizeof(struct spawn_action)) ||
        !take_parts(texts, 2 + (size_t)arguments->word_count, 0))
        return false;
    texts->list[texts->count++] = NULL;
    launch->actions = texts->list, launch->action_count = arguments->action_count;
    char **rest = texts->list + arguments->action_count;
    launch->search_path = rest[0], launch->file = rest[1], launch->words = rest + 2;
    launch->variables = take_environment(texts);
    return true;
}

static int64_t handle_spawn(struct service_call *call) {
    int64_t result = prepare_command(call);
    if (result)
        return result;
    struct texts *texts = copy_input(call);
    struct launch launch = {.piped = -1};
    if (!texts || !read_launch(texts, call->arguments, &launch))
        return texts ? -EINVAL : -ENOMEM;
    service_describe_text(call, launch.file, strlen(launch.file));
    return start_child(call, &launch, CHILD_OF_SPAWN);
}

static const struct service services[] = {
    {"system", handle_run_command, .needs_host_access = true},
    {"popen", handle_start_command, .needs_host_access = true},
    {"pclose", handle_await_command, .needs_host_access = true},
    {"posix_spawn", handle_spawn, .needs_host_access = true},
    {"waitid", serve_await_child, .needs_host_access = true},
    {"kill", serve_signal_child, .needs_host_access = true},
    {"priority", serve_priority, .needs_host_access = true},
};

const struct service_area shell_area = {
    .first_opcode = SHELL_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create_children,
    .destroy = destroy_children,
};
