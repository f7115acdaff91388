// Record locks. The device's belong to the host process, so they keep out other processes only.
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// ---- When locks end ----
// Closing any descriptor of a file ends all of a process's locks on it. The program's descriptors
// and the host's are not closed at the same times, so each kind of closing needs help.

struct locked_file {
    struct locked_file *next;
    dev_t device;
    ino_t inode;
    int holder; // of an instance's locks, or -1
    struct unclosed_file {
        struct unclosed_file *next;
        struct open_file *file;
    } *unclosed;
};

// Needs the mutex. Returns the link that points to it, or else the null one at the end.
static struct locked_file **link_to(struct record_locks *locks, int fd, struct stat *status) {
    bool is_known = fstat(fd, status) == 0;
    struct locked_file **link = &locks->first;
    while (*link &&
           !(is_known && (*link)->device == status->st_dev && (*link)->inode == status->st_ino))
        link = &(*link)->next;
    return link;
}

static bool remember_file(struct record_locks *locks, int fd) {
    struct stat status = {0};
    pthread_mutex_lock(&locks->mutex);
    struct locked_file **link = link_to(locks, fd, &status);
    if (!*link && (*link = malloc(sizeof **link)))
        **link =
            (struct locked_file){.device = status.st_dev, .inode = status.st_ino, .holder = -1};
    bool succeeded = *link;
    pthread_mutex_unlock(&locks->mutex);
    return succeeded;
}

static void forget_file(struct locked_file *locked) {
    for (struct unclosed_file *unclosed = locked->unclosed, *next; unclosed; unclosed = next) {
        next = unclosed->next;
        open_file_release(unclosed->file);
        free(unclosed);
    }
    if (locked->holder >= 0) {
        fcntl(locked->holder, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
        close(locked->holder);
    }
    free(locked);
}

void forget_locked_files(struct record_locks *locks) {
    for (struct locked_file *locked = locks->first, *next; locked; locked = next) {
        next = locked->next;
        forget_file(locked);
    }
}

void end_locks_on(struct service_call *call, int64_t descriptor) {
    struct record_locks *locks = file_table_locks(call->state);
    struct open_file *file = file_table_find(call->state, descriptor);
    struct locked_file *locked = NULL;
    pthread_mutex_lock(&locks->mutex);
    if (file && locks->first) {
        struct locked_file **link = link_to(locks, file->fd, &(struct stat){0});
        if ((locked = *link))
            *link = locked->next;
    }
    pthread_mutex_unlock(&locks->mutex);
    if (locked) {
        write_back_all(mappings_of_caller(call));
        fcntl(file->fd, F_SETLK, &(struct flock){.l_type = F_UNLCK});
        forget_file(locked);
    }
    open_file_release(file);
}

// For lack of memory the file stays open.
void release_keeping_locks(struct file_table *files, struct open_file *file) {
    struct record_locks *locks = file_table_locks(files);
    pthread_mutex_lock(&locks->mutex);
    struct locked_file *locked = *link_to(locks, file->fd, &(struct stat){0});
    struct unclosed_file *unclosed = locked ? locked->unclosed : NULL;
    while (unclosed && unclosed->file != file)
        unclosed = unclosed->next;
    if (!locked || unclosed) {
        open_file_release(file);
    } else if ((unclosed = malloc(sizeof *unclosed))) {
        *unclosed = (struct unclosed_file){locked->unclosed, file};
        locked->unclosed = unclosed;
    }
    pthread_mutex_unlock(&locks->mutex);
}

// ---- Waiting ----
// Linux sees a deadlock only among threads that wait in F_SETLKW. So the first few calls that wait
// get a thread each, and the rest try again and again until one is free.

enum { MOST_WAITERS = 16, STILL_WAITING = 1 };

struct lock_call {
    struct open_file *file;
    struct flock lock;
    struct record_locks *locks; // NULL unless it has a thread
    pthread_t thread;
    _Atomic int64_t result;
};

static void *wait_for_lock(void *argument) {
    struct lock_call *waiter = argument;
    waiter->result = UNINTERRUPTED(fcntl(waiter->file->fd, F_SETLKW, &waiter->lock));
    return NULL;
}

static void start_waiting(struct lock_call *waiter, struct record_locks *locks) {
    if (locks->waiters++ < MOST_WAITERS &&
        start_quiet_thread(&waiter->thread, wait_for_lock, waiter))
        waiter->locks = locks;
    else
        locks->waiters--;
}

static void stop_waiting(struct lock_call *waiter) {
    if (!waiter->locks)
        return;
    pthread_cancel(waiter->thread);
    pthread_join(waiter->thread, NULL);
    waiter->locks->waiters--;
    waiter->locks = NULL;
}

// The lock may come just as the signal does.
static int64_t await_lock(struct service_call *call, struct lock_call *waiter) {
    if (waiter->result == STILL_WAITING && !service_is_interrupted(call))
        return service_retry_later(call);
    stop_waiting(waiter);
    return waiter->result == STILL_WAITING ? -EINTR : waiter->result;
}

static void end_lock_call(void *kept) {
    struct lock_call *waiter = kept;
    stop_waiting(waiter);
    open_file_release(waiter->file);
    free(waiter);
}

// ---- Instances ----
// They share the host process. So each opens a file once more, and its locks belong to that.

static int open_again(int fd) {
    char path[sizeof "/proc/self/fd/2147483647"];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int again = open(path, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    return again >= 0 ? again : fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

// An instance has one thread, so its list needs no mutex.
static int64_t try_for_instance(struct record_locks *locks, int fd, bool is_test,
                                struct flock *lock) {
    int mode = fcntl(fd, F_GETFL) & O_ACCMODE;
    if (!is_test && lock->l_type != F_UNLCK &&
        mode == (lock->l_type == F_RDLCK ? O_WRONLY : O_RDONLY))
        return -EBADF;
    if (lock->l_whence == SEEK_CUR) {
        off_t position = lseek(fd, 0, SEEK_CUR);
        if (__builtin_add_overflow(lock->l_start, position > 0 ? position : 0, &lock->l_start))
            return -EOVERFLOW;
        lock->l_whence = SEEK_SET;
    }
    struct locked_file *locked = *link_to(locks, fd, &(struct stat){0});
    if (!locked || (locked->holder < 0 && (locked->holder = open_again(fd)) < 0))
        return -ENOLCK;
    return UNINTERRUPTED(fcntl(locked->holder, is_test ? F_OFD_GETLK : F_OFD_SETLK, lock));
}

// ---- The service ----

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

static int64_t begin_lock_call(struct service_call *call) {
    static const short kinds[] = {
        [FILE_LOCK_SHARED] = F_RDLCK, [FILE_LOCK_EXCLUSIVE] = F_WRLCK, [FILE_LOCK_NONE] = F_UNLCK};
    const struct lock_arguments *arguments = call->arguments;
    const struct file_lock *wanted = &arguments->lock;
    struct lock_call *kept = call->kept = calloc(1, sizeof *kept);
    if (!kept)
        return -ENOLCK;
    call->release = end_lock_call;
    if (!(kept->file = file_table_find(call->state, arguments->file.descriptor)))
        return -EBADF;
    int origin = host_origin(wanted->origin);
    if (arguments->file.option > FILE_LOCK_WAIT || wanted->kind > FILE_LOCK_NONE || origin < 0)
        return -EINVAL;
    kept->lock = (struct flock){.l_type = kinds[wanted->kind],
                                .l_whence = (short)origin,
                                .l_start = wanted->start,
                                .l_len = wanted->length};
    return remember_file(file_table_locks(call->state), kept->file->fd) ? 0 : -ENOLCK;
}

int64_t serve_lock(struct service_call *call) {
    const struct lock_arguments *arguments = call->arguments;
    uint32_t command = arguments->file.option;
    service_describe(call, "%" PRId32 ", %" PRId64 ", %" PRId64, arguments->file.descriptor,
                     arguments->lock.start, arguments->lock.length);
    int64_t result = call->kept ? 0 : begin_lock_call(call);
    if (result < 0)
        return result;
    struct lock_call *kept = call->kept;
    if (kept->locks)
        return await_lock(call, kept);
    if (awaits_output_to_file(call, kept->file))
        return SERVICE_WOULD_BLOCK;
    struct record_locks *locks = file_table_locks(call->state);
    bool is_test = command == FILE_LOCK_TEST;
    result = call->instance
                 ? try_for_instance(locks, kept->file->fd, is_test, &kept->lock)
                 : UNINTERRUPTED(fcntl(kept->file->fd, is_test ? F_GETLK : F_SETLK, &kept->lock));
    if (command == FILE_LOCK_WAIT && (result == -EAGAIN || result == -EACCES)) {
        kept->result = STILL_WAITING;
        if (!call->instance)
            start_waiting(kept, locks);
        result = await_lock(call, kept);
    }
    if (call->instance)
        note_waiting(call, result == SERVICE_WOULD_BLOCK);
    return result == 0 && is_test ? deliver_lock(call, &kept->lock) : result;
}
