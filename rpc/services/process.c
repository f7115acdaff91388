#include "rpc/wire/process.h"

#include "rpc/services/accounts.h"
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

enum { STATUS_ABORTED = 134 };

static int64_t handle_exit(struct service_call *call) {
    const struct exit_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32, arguments->status);
    if (!service_output_is_written(call, ALL_OUTPUT))
        return service_await_output(call, ALL_OUTPUT);
    return service_end_run(call, LANEC_EXITED, arguments->status & 0xff, NULL);
}

// A private copy of the input as strings; those that the device left out are empty.
struct texts {
    char bytes[LANEC_ENDING_TEXT_SIZE + 1];
    const char *parts[3];
};

static void split_texts(const struct service_call *call, struct texts *texts) {
    size_t size =
        call->input_size < LANEC_ENDING_TEXT_SIZE ? call->input_size : LANEC_ENDING_TEXT_SIZE;
    memcpy(texts->bytes, call->input, size);
    texts->bytes[size] = '\0';
    const char *next = texts->bytes, *end = texts->bytes + size;
    for (size_t i = 0; i < sizeof texts->parts / sizeof *texts->parts; i++) {
        texts->parts[i] = next;
        next += strlen(next);
        next += next < end;
    }
}

// The message follows the output, but a stalled stdout keeps it from another file only so long.
// The call's progress says that it has been printed.
static int64_t end_with(struct service_call *call, enum lanec_ending ending, const char *message) {
    if (service_output_is_written(call, ALL_OUTPUT))
        return service_end_run(call, ending, STATUS_ABORTED, call->progress ? NULL : message);
    if (service_age_nanoseconds(call) < STALL_NANOSECONDS)
        return service_retry_later(call);
    lanec_server *server = call->server;
    if (!leads_to_stream(server, server_options(server)->message_fd, RING_STDOUT)) {
        awaits_stderr(call); // once, for what it can write at once
        server_report(server, "%s", message);
        call->progress = true;
    }
    return service_await_output(call, ALL_OUTPUT);
}

static int64_t abort_with(struct service_call *call, const char *cause) {
    const struct abort_arguments *arguments = call->arguments;
    char message[LANEC_ENDING_TEXT_SIZE + 256];
    snprintf(message, sizeof message, "%s (block %" PRIu64 ", thread %" PRIu32 ")", cause,
             arguments->block, arguments->thread);
    return end_with(call, LANEC_ABORTED, message);
}

static int64_t handle_stack_overflow(struct service_call *call) {
    struct texts texts;
    split_texts(call, &texts);
    char message[LANEC_ENDING_TEXT_SIZE + 32];
    snprintf(message, sizeof message, "stack overflow in '%s'", texts.parts[0]);
    return end_with(call, LANEC_STACK_FULL, message);
}

static int64_t handle_abort(struct service_call *call) {
    struct texts texts;
    split_texts(call, &texts);
    return abort_with(call, texts.parts[0]);
}

static int64_t handle_assertion_failed(struct service_call *call) {
    const struct abort_arguments *arguments = call->arguments;
    struct texts texts;
    split_texts(call, &texts);
    char cause[LANEC_ENDING_TEXT_SIZE + 128];
    snprintf(cause, sizeof cause, "%s:%" PRIu32 ": %s: assertion failed: %s", texts.parts[0],
             arguments->line, texts.parts[1], texts.parts[2]);
    return abort_with(call, cause);
}

static int64_t handle_blocks_missing(struct service_call *call) {
    const struct blocks_missing_arguments *arguments = call->arguments;
    char message[320];
    snprintf(
        message, sizeof message,
        "all blocks of the grid must run at once, but only %" PRIu32 " of %" PRIu32
        " have started; another process or a CU mask may hold the rest of the GPU; free it, or "
        "ask for no more blocks than that (lanec-run --blocks)",
        arguments->started, arguments->wanted);
    return service_end_run(call, LANEC_ABORTED, STATUS_ABORTED, message);
}

static int64_t handle_flush_output(struct service_call *call) {
    const struct flush_output_arguments *arguments = call->arguments;
    service_describe(call, "%" PRIu32, arguments->stream);
    if (arguments->stream != RING_STDOUT && arguments->stream != RING_STDERR)
        return -EBADF;
    if (call->instance)
        return flush_instance_output(call, (enum ring_stream)arguments->stream);
    if (arguments->stream == RING_STDOUT && !service_output_is_written(call, ALL_OUTPUT))
        return service_is_interrupted(call) ? -EINTR : service_await_output(call, ALL_OUTPUT);
    if (arguments->stream == RING_STDERR && awaits_stderr(call))
        return service_is_interrupted(call) ? -EINTR : SERVICE_WOULD_BLOCK;
    if (arguments->clears)
        server_clear_write_error(call->server, (enum ring_stream)arguments->stream);
    return -server_take_write_error(call->server, (enum ring_stream)arguments->stream);
}

static int64_t handle_ignored_error(struct service_call *call) {
    const struct ignored_error_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32, arguments->error);
    if (call->instance)
        note_instance_error(call->instance, arguments->error);
    else
        server_note_ignored_error(call->server, arguments->error);
    return 0;
}

static int64_t handle_identity(struct service_call *call) {
    const struct identity_arguments *arguments = call->arguments;
    const int64_t identities[] = {
        [IDENTITY_PROCESS] = call->instance ? instance_process_id(call->instance) : getpid(),
        [IDENTITY_USER] = getuid(),
        [IDENTITY_EFFECTIVE_USER] = geteuid(),
        [IDENTITY_GROUP] = getgid(),
        [IDENTITY_EFFECTIVE_GROUP] = getegid()};
    service_describe(call, "%" PRIu32, arguments->which);
    return arguments->which <= IDENTITY_EFFECTIVE_GROUP ? identities[arguments->which] : -EINVAL;
}

static int64_t handle_describe_host(struct service_call *call) {
    struct host_description host = {0};
    struct rusage commands;
    if (getrusage(RUSAGE_CHILDREN, &commands) < 0 ||
        gethostname(host.name, sizeof host.name - 1) < 0)
        return -errno;
    host.commands_user_microseconds = microseconds_of(commands.ru_utime);
    host.commands_system_microseconds = microseconds_of(commands.ru_stime);
    return deliver_bytes(call, &host, sizeof host);
}

static int64_t handle_random_bytes(struct service_call *call) {
    service_describe(call, "%zu", call->output_capacity);
    if (call->output_capacity > RANDOM_BYTES_LIMIT)
        return -EINVAL;
    int64_t count = UNINTERRUPTED(getrandom(call->output, call->output_capacity, 0));
    call->output_size = count > 0 ? (size_t)count : 0;
    return count;
}

static const struct service services[] = {
    [OPCODE_EXIT - PROCESS_OPCODES] = {.name = "exit", .handle = handle_exit},
    [OPCODE_ABORT - PROCESS_OPCODES] = {.name = "abort", .handle = handle_abort},
    [OPCODE_ASSERTION_FAILED - PROCESS_OPCODES] = {.name = "assertion_failed",
                                                   .handle = handle_assertion_failed},
    [OPCODE_FLUSH_OUTPUT - PROCESS_OPCODES] = {.name = "flush", .handle = handle_flush_output},
    [OPCODE_IGNORED_ERROR - PROCESS_OPCODES] = {.name = "ignored_error",
                                                .handle = handle_ignored_error},
    [OPCODE_IDENTITY - PROCESS_OPCODES] = {.name = "identity", .handle = handle_identity},
    [OPCODE_DESCRIBE_HOST - PROCESS_OPCODES] = {"describe_host", handle_describe_host,
                                                .needs_host_access = true},
    [OPCODE_RANDOM_BYTES - PROCESS_OPCODES] = {"getrandom", handle_random_bytes,
                                               .needs_host_access = true},
    [OPCODE_FIND_ACCOUNTS - PROCESS_OPCODES] = {"find_accounts", serve_find_accounts,
                                                .needs_host_access = true},
    [OPCODE_GROUPS - PROCESS_OPCODES] = {"groups", serve_groups, .needs_host_access = true},
    [OPCODE_STACK_OVERFLOW - PROCESS_OPCODES] = {.name = "stack_overflow",
                                                 .handle = handle_stack_overflow},
    [OPCODE_BLOCKS_MISSING - PROCESS_OPCODES] = {.name = "blocks_missing",
                                                 .handle = handle_blocks_missing},
};

const struct service_area process_area = {
    .first_opcode = PROCESS_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
};
