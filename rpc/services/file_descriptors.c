// The services that take a descriptor.
#include "rpc/services/file_handlers.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

int64_t serve_seek(struct service_call *call, struct open_file *file,
                   const struct file_arguments *arguments) {
    static const char *const names[] = {[FILE_FROM_START] = "SEEK_SET",
                                        [FILE_FROM_POSITION] = "SEEK_CUR",
                                        [FILE_FROM_END] = "SEEK_END"};
    int origin = host_origin(arguments->option);
    if (origin < 0)
        return -EINVAL;
    service_describe(call, ", %" PRId64 ", %s", arguments->value, names[arguments->option]);
    return result_of(lseek(file->fd, arguments->value, origin));
}

int64_t serve_dup(struct service_call *call, struct open_file *file,
                  const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    return file_table_add(call->state, file, arguments->value, arguments->option & FILE_INHERITED);
}

int64_t serve_dup2(struct service_call *call, struct open_file *file,
                   const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    if (awaits_output_to_descriptor(call, arguments->value))
        return SERVICE_WOULD_BLOCK;
    if (arguments->value == arguments->descriptor)
        return arguments->value;
    return file_table_replace(call->state, file, arguments->value,
                              arguments->option & FILE_INHERITED);
}

int64_t serve_inheritance(struct service_call *call, struct open_file *file,
                          const struct file_arguments *arguments) {
    (void)file;
    bool wanted = arguments->option & FILE_INHERITED;
    return file_table_inheritance(call->state, arguments->descriptor,
                                  arguments->value ? &wanted : NULL)
               ? FILE_INHERITED
               : 0;
}

int64_t serve_get_flags(struct service_call *call, struct open_file *file,
                        const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    int flags = fcntl(file->fd, F_GETFL);
    return flags < 0 ? -errno : (int64_t)device_open_flags(flags);
}

// Only these two flags can change once a file is open.
int64_t serve_set_flags(struct service_call *call, struct open_file *file,
                        const struct file_arguments *arguments) {
    service_describe(call, ", %#" PRIo64, arguments->value);
    int wanted = host_open_flags((uint64_t)arguments->value & (FILE_APPEND | FILE_NONBLOCKING));
    int flags = fcntl(file->fd, F_GETFL);
    if (flags < 0)
        return -errno;
    return result_of(fcntl(file->fd, F_SETFL, (flags & ~(O_APPEND | O_NONBLOCK)) | wanted));
}

int64_t serve_isatty(struct service_call *call, struct open_file *file,
                     const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    return isatty(file->fd) ? 0 : -errno;
}

int64_t serve_terminal_size(struct service_call *call, struct open_file *file,
                            const struct file_arguments *arguments) {
    (void)arguments;
    struct winsize found;
    if (ioctl(file->fd, TIOCGWINSZ, &found) < 0)
        return -errno;
    struct terminal_size size = {found.ws_row, found.ws_col, found.ws_xpixel, found.ws_ypixel};
    return deliver_bytes(call, &size, sizeof size);
}

int64_t serve_fstat(struct service_call *call, struct open_file *file,
                    const struct file_arguments *arguments) {
    (void)arguments;
    struct stat status;
    return fstat(file->fd, &status) < 0 ? -errno : deliver_status(call, &status);
}

int64_t serve_ftruncate(struct service_call *call, struct open_file *file,
                        const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    return UNINTERRUPTED(ftruncate(file->fd, arguments->value));
}

int64_t serve_fchmod(struct service_call *call, struct open_file *file,
                     const struct file_arguments *arguments) {
    service_describe(call, ", %#" PRIo64, arguments->value);
    return result_of(fchmod(file->fd, host_permissions(arguments->value)));
}

int64_t serve_fchown(struct service_call *call, struct open_file *file,
                     const struct file_arguments *arguments) {
    struct owners owners = take_owners(call, arguments->value);
    return result_of(fchown(file->fd, owners.user, owners.group));
}

int64_t serve_fsync(struct service_call *call, struct open_file *file,
                    const struct file_arguments *arguments) {
    (void)arguments;
    return call->may_block ? UNINTERRUPTED(fsync(file->fd)) : SERVICE_WOULD_BLOCK;
}

static void append_entry(struct service_call *call, const struct dirent64 *found) {
    size_t name_size = strnlen(found->d_name, UINT8_MAX);
    struct file_entry *entry = (void *)((char *)call->output + call->output_size);
    entry->inode = found->d_ino;
    entry->type = (uint8_t)device_file_type((mode_t)DTTOIF(found->d_type));
    entry->name_size = (uint8_t)name_size;
    memcpy(entry->name, found->d_name, name_size);
    entry->name[name_size] = '\0';
    call->output_size += file_entry_size((uint32_t)name_size);
}

int64_t serve_read_directory(struct service_call *call, struct open_file *file,
                             const struct file_arguments *arguments) {
    (void)arguments;
    _Static_assert(offsetof(struct file_entry, name) <= offsetof(struct dirent64, d_name),
                   "entries do not grow in translation");
    _Alignas(struct dirent64) char found[8192];
    size_t capacity = call->output_capacity < sizeof found ? call->output_capacity : sizeof found;
    int64_t size = UNINTERRUPTED(getdents64(file->fd, found, capacity));
    for (int64_t offset = 0; offset < size;) {
        const struct dirent64 *entry = (const void *)(found + offset);
        append_entry(call, entry);
        offset += entry->d_reclen;
    }
    return size < 0 ? size : (int64_t)call->output_size;
}
