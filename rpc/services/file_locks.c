// Record locks. They belong to the host process, so they keep out other processes only.
#include "rpc/services/file_handlers.h"

#include <fcntl.h>
#include <inttypes.h>

static int64_t deliver_lock(struct service_call *call, const struct flock *found) {
    struct file_lock lock = {
        .kind = found->l_type == F_RDLCK   ? FILE_LOCK_SHARED
                : found->l_type == F_WRLCK ? FILE_LOCK_EXCLUSIVE
                                           : FILE_LOCK_NONE,
        .origin = FILE_FROM_START,
        .holder = found->l_pid,
        .start = found->l_start,
        .length = found->l_len,
    };
    return deliver_bytes(call, &lock, sizeof lock);
}

int64_t serve_lock(struct service_call *call, struct open_file *file,
                   const struct file_arguments *arguments) {
    static const int commands[] = {
        [FILE_LOCK_TEST] = F_GETLK, [FILE_LOCK_TRY] = F_SETLK, [FILE_LOCK_WAIT] = F_SETLK};
    static const short kinds[] = {
        [FILE_LOCK_SHARED] = F_RDLCK, [FILE_LOCK_EXCLUSIVE] = F_WRLCK, [FILE_LOCK_NONE] = F_UNLCK};
    const struct file_lock *wanted = &((const struct lock_arguments *)call->arguments)->lock;
    int origin = host_origin(wanted->origin);
    if (arguments->option > FILE_LOCK_WAIT || wanted->kind > FILE_LOCK_NONE || origin < 0)
        return -EINVAL;
    service_describe(call, ", %" PRId64 ", %" PRId64, wanted->start, wanted->length);
    struct flock lock = {.l_type = kinds[wanted->kind],
                         .l_whence = (short)origin,
                         .l_start = wanted->start,
                         .l_len = wanted->length};
    int64_t result = UNINTERRUPTED(fcntl(file->fd, commands[arguments->option], &lock));
    // F_SETLKW would take a thread for each waiting call.
    if (arguments->option == FILE_LOCK_WAIT && (result == -EAGAIN || result == -EACCES))
        return service_retry_later(call);
    return result == 0 && arguments->option == FILE_LOCK_TEST ? deliver_lock(call, &lock) : result;
}
