// read and write. A pipe or terminal can keep a call waiting for ever, so its calls go one at a
// time, and only once it is ready: they then take no thread while they wait.
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"
#include "rpc/services/signal.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>

struct transfer {
    const struct file_arguments *arguments;
    int fd;
    mode_t type;
    int flags;  // as F_GETFL gives them, if the call has a worker
    bool waits; // the host's call would wait until the file is ready
    const struct process_limits *limits;
};

static bool is_ready(const struct transfer *transfer, short event) {
    return !type_may_wait(transfer->type) ||
           poll(&(struct pollfd){.fd = transfer->fd, .events = event}, 1, 0) > 0;
}

// Returns false if the call needs a worker first, or its turn. Large calls take turns too, so that
// their pieces stay together.
static bool prepare(struct transfer *transfer, struct service_call *call, struct open_file *file,
                    size_t size, int wrong_mode) {
    *transfer = (struct transfer){call->arguments, file->fd, .type = open_file_type(file),
                                  .limits = file_table_process_limits(call->state)};
    bool may_wait = type_may_wait(transfer->type);
    if (!may_wait && size <= LANEC_SMALL_REQUEST)
        return true;
    if (!call->may_block)
        return false;
    transfer->flags = fcntl(file->fd, F_GETFL);
    if (transfer->arguments->option == FILE_AT_OFFSET || !size)
        return true;
    transfer->waits =
        may_wait && !(transfer->flags & O_NONBLOCK) && (transfer->flags & O_ACCMODE) != wrong_mode;
    if (may_wait && !transfer->waits)
        return true;
    return service_take_turn(call, wrong_mode == O_WRONLY ? &file->readers : &file->writers);
}

// What a call gives in place of that wait, if a signal has come and the wait may be for ever.
static int64_t unless_interrupted(const struct transfer *transfer, struct service_call *call,
                                  int64_t waiting) {
    if (!transfer->waits || !service_is_interrupted(call))
        return waiting;
    return call->progress ? (int64_t)call->progress : -EINTR;
}

static void describe_transfer(struct service_call *call, size_t size) {
    const struct file_arguments *arguments = call->arguments;
    service_describe(call, ", %zu", size);
    if (arguments->option == FILE_AT_OFFSET)
        service_describe(call, ", at %" PRId64, arguments->value);
}

static int64_t start_of(const struct file_arguments *arguments) {
    return arguments->option == FILE_AT_OFFSET ? arguments->value : AT_POSITION;
}

static off_t offset_after(const struct transfer *transfer, size_t done) {
    return (off_t)((uint64_t)transfer->arguments->value + done);
}

// A pipe or terminal gives what it has; anything else is read until it ends.
static int64_t read_piece(void *context, void *bytes, size_t size, size_t before) {
    const struct transfer *transfer = context;
    if (before && !is_ready(transfer, POLLIN))
        return 0;
    size_t done = 0;
    int64_t count;
    do {
        char *next = (char *)bytes + done;
        count = UNINTERRUPTED(
            transfer->arguments->option == FILE_AT_OFFSET
                ? pread(transfer->fd, next, size - done, offset_after(transfer, before + done))
                : read(transfer->fd, next, size - done));
        done += count > 0 ? (size_t)count : 0;
    } while (count > 0 && done < size && !type_may_wait(transfer->type));
    return done ? (int64_t)done : count;
}

// A terminal that gives up after a time does not become ready then.
static int64_t await_input(const struct transfer *transfer, struct service_call *call) {
    int64_t patience = S_ISCHR(transfer->type) ? terminal_patience_nanoseconds(transfer->fd) : -1;
    if (patience < 0)
        return service_await_descriptor(call, transfer->fd, POLLIN);
    return service_age_nanoseconds(call) < (uint64_t)patience ? service_retry_later(call) : 0;
}

int64_t serve_read(struct service_call *call, struct open_file *file,
                   const struct file_arguments *arguments) {
    struct transfer transfer;
    if (!prepare(&transfer, call, file, call->output_capacity, O_WRONLY))
        return unless_interrupted(&transfer, call, SERVICE_WOULD_BLOCK);
    // A FIFO that has never had a writer reads as ended, but is never ready.
    if (transfer.waits && !is_ready(&transfer, POLLIN) &&
        !(S_ISFIFO(file->type) && probe_fifo(file->fd) == FIFO_NO_WRITER))
        return unless_interrupted(&transfer, call, await_input(&transfer, call));
    describe_transfer(call, call->output_capacity);
    write_back_range(mappings_of_caller(call), file->fd, start_of(arguments),
                     call->output_capacity);
    int64_t count = service_produce(call, read_piece, &transfer);
    if (count <= 0 || (size_t)count < call->output_capacity || !is_ready(&transfer, POLLIN))
        return count;
    service_describe_result(call, "%" PRId64, count);
    return count + FILE_MORE_IS_READY;
}

// Gives -EAGAIN in place of waiting. A pipe that is ready has room for PIPE_BUF bytes.
static int64_t write_once(const struct transfer *transfer, const void *bytes, size_t size,
                          size_t before) {
    bool has_offset = transfer->arguments->option == FILE_AT_OFFSET;
    if (!cut_to_size_limit(transfer->limits, transfer->fd,
                           has_offset ? offset_after(transfer, before) : AT_POSITION, &size))
        return -EFBIG;
    if (has_offset)
        return UNINTERRUPTED(pwrite(transfer->fd, bytes, size, offset_after(transfer, before)));
    if (transfer->waits && !is_ready(transfer, POLLOUT))
        return -EAGAIN;
    if (transfer->waits && S_ISSOCK(transfer->type))
        return UNINTERRUPTED(send(transfer->fd, bytes, size, MSG_DONTWAIT));
    if (transfer->waits && S_ISFIFO(transfer->type) && size > PIPE_BUF)
        size = PIPE_BUF;
    return UNINTERRUPTED(write(transfer->fd, bytes, size));
}

struct writing {
    struct transfer transfer;
    int64_t last_result;
};

static int64_t write_piece(void *context, void *bytes, size_t size, size_t before) {
    struct writing *writing = context;
    size_t done = 0;
    do {
        writing->last_result =
            write_once(&writing->transfer, (char *)bytes + done, size - done, before + done);
        done += writing->last_result > 0 ? (size_t)writing->last_result : 0;
    } while (writing->last_result > 0 && done < size);
    return done ? (int64_t)done : writing->last_result;
}

// An error that follows some progress is left for the next call to meet.
int64_t serve_write(struct service_call *call, struct open_file *file,
                    const struct file_arguments *arguments) {
    struct writing writing = {0};
    if (!prepare(&writing.transfer, call, file, call->input_size, O_RDONLY))
        return unless_interrupted(&writing.transfer, call, SERVICE_WOULD_BLOCK);
    // An append is one write, so that no other lands inside it.
    bool waits = writing.transfer.waits;
    int64_t count = waits || (writing.transfer.flags & O_APPEND) ? service_gather(call) : 0;
    struct file_change change =
        begin_write(mappings_of_caller(call), file->fd, start_of(arguments));
    if (count == 0 && waits)
        count = write_piece(&writing, (char *)call->input + call->progress,
                            call->input_size - call->progress, 0);
    else if (count == 0)
        count = service_consume(call, write_piece, &writing);
    end_change(&change, count);
    call->progress += count > 0 ? (uint64_t)count : 0;
    if (waits && writing.last_result == -EAGAIN)
        return unless_interrupted(&writing.transfer, call,
                                  service_await_descriptor(call, file->fd, POLLOUT));

    service_describe(call, call->input ? ", " : ", ...");
    if (call->input)
        service_describe_text(call, call->input, call->input_size);
    describe_transfer(call, call->input_size);
    if (writing.last_result == -EPIPE && !call->instance) // which raises its own
        service_note_closed_pipe(call->server, true);
    if (call->progress)
        return (int64_t)call->progress;
    if (count == -EFBIG && has_size_limit(writing.transfer.limits) && !call->instance)
        note_oversized_file(call->server, true);
    return count || !call->input_size ? count : -EIO;
}
