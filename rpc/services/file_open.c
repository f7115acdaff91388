// open. One end of a FIFO waits for the other, and Linux has no way to watch for that, so such a
// call looks again and again.
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>

// tee takes nothing out of the FIFO, and tells an empty one from one that has ended.
enum fifo_state probe_fifo(int fd) {
    int scratch[2];
    if (pipe2(scratch, O_CLOEXEC) < 0)
        return FIFO_UNKNOWN;
    ssize_t count = tee(fd, scratch[1], 1, SPLICE_F_NONBLOCK);
    close(scratch[0]);
    close(scratch[1]);
    return count == 0 ? FIFO_NO_WRITER : FIFO_HAS_WRITER;
}

// A writer may have come and gone since the last look.
static bool has_met_writer(int fd) {
    return probe_fifo(fd) == FIFO_HAS_WRITER ||
           poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
}

static int64_t open_and_keep(struct service_call *call, const char *path, int flags) {
    const struct file_arguments *arguments = call->arguments;
    struct file_change change = {0};
    if (flags & O_TRUNC)
        change = begin_truncation(mappings_of_caller(call), path);
    int fd = (int)UNINTERRUPTED(
        open(path, flags | O_CLOEXEC | O_NOCTTY, masked_permissions(call, arguments->value)));
    end_change(&change, 0);
    if (fd < 0)
        return fd;
    keep_file(call, open_file_adopt(fd));
    return call->kept ? 0 : -ENOMEM;
}

// A reader opens its end at once, so that a writer finds it.
static int64_t open_fifo(struct service_call *call, const char *path, int flags) {
    int mode = flags & O_ACCMODE;
    int64_t result = call->kept ? 0 : open_and_keep(call, path, flags | O_NONBLOCK);
    if (result < 0)
        return result == -ENXIO && mode == O_WRONLY ? service_retry_or_interrupt(call) : result;
    const struct open_file *file = call->kept;
    if (mode == O_RDONLY && !has_met_writer(file->fd))
        return service_retry_or_interrupt(call);
    return result_of(fcntl(file->fd, F_SETFL, flags));
}

int64_t serve_open(struct service_call *call, const char *path,
                   const struct file_arguments *arguments) {
    uint32_t option = arguments->option & ~(uint32_t)FILE_INHERITED;
    service_describe(call, ", %#" PRIo32 ", %#" PRIo64, option,
                     arguments->value & ~(int64_t)FILE_TELL_OF_WAITING);
    int flags = host_open_flags(option);
    if (flags < 0)
        return -EINVAL;
    struct stat status;
    bool is_new = !call->kept && stat(path, &status) < 0;
    mode_t type = call->kept ? S_IFIFO : is_new ? S_IFREG : status.st_mode;
    bool waits_for_other_end = S_ISFIFO(type) && !(flags & O_NONBLOCK);
    if (type_may_wait(type) && !call->may_block)
        return SERVICE_WOULD_BLOCK;
    int64_t result =
        waits_for_other_end ? open_fifo(call, path, flags) : open_and_keep(call, path, flags);
    if (result >= 0 && is_new && flags & O_CREAT)
        result = restore_permissions(call, path, arguments->value);
    if (result >= 0)
        result = file_table_add(call->state, call->kept, 0, arguments->option & FILE_INHERITED);
    if (result < 0 || !(arguments->value & FILE_TELL_OF_WAITING) || !type_may_wait(type))
        return result;
    service_describe_result(call, "%" PRId64, result);
    return result + traits_of(call->kept, arguments);
}
