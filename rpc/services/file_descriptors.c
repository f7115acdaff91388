// The services that take a descriptor.
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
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
    end_locks_on(call, arguments->value);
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

int64_t traits_of(const struct open_file *file, const struct file_arguments *arguments) {
    mode_t type = arguments->value & FILE_TELL_OF_WAITING ? open_file_type(file) : 0;
    return (type_may_wait(type) ? FILE_MAY_WAIT : 0) |
           (S_ISCHR(type) && isatty(file->fd) ? FILE_IS_TERMINAL : 0);
}

int64_t serve_get_flags(struct service_call *call, struct open_file *file,
                        const struct file_arguments *arguments) {
    (void)call;
    int flags = fcntl(file->fd, F_GETFL);
    return flags < 0 ? -errno : device_open_flags(flags) | traits_of(file, arguments);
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

int64_t serve_fstat(struct service_call *call, struct open_file *file,
                    const struct file_arguments *arguments) {
    (void)arguments;
    struct stat status;
    return fstat(file->fd, &status) < 0 ? -errno : deliver_status(call, &status);
}

int64_t serve_ftruncate(struct service_call *call, struct open_file *file,
                        const struct file_arguments *arguments) {
    service_describe(call, ", %" PRId64, arguments->value);
    if (refuses_length(call, "", file->fd, arguments->value))
        return -EFBIG;
    struct file_change change = begin_write(mappings_of_caller(call), file->fd, 0);
    int64_t result = UNINTERRUPTED(ftruncate(file->fd, arguments->value));
    end_change(&change, 0);
    return result;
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
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    write_back_range(mappings_of_caller(call), file->fd, 0, UINT64_MAX);
    return UNINTERRUPTED(fsync(file->fd));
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

// Lists the program's in the place of the host's. The position is the next number, after . and ..
static int64_t list_descriptors(struct service_call *call, int fd) {
    enum { DOTS = 2, LONGEST_NAME = 10 };
    int64_t next = lseek(fd, 0, SEEK_CUR) - DOTS, end = (int64_t)file_table_size(call->state);
    for (; next < end && call->output_capacity - call->output_size >= file_entry_size(LONGEST_NAME);
         next++) {
        struct open_file *file = file_table_find(call->state, next);
        struct dirent64 entry = {.d_ino = 1, .d_type = file ? DT_LNK : DT_DIR};
        if (file)
            snprintf(entry.d_name, sizeof entry.d_name, "%" PRId64, next);
        else if (next < 0)
            strcpy(entry.d_name, next == -DOTS ? "." : "..");
        if (entry.d_name[0])
            append_entry(call, &entry);
        open_file_release(file);
    }
    return lseek(fd, next + DOTS, SEEK_SET) < 0 ? -errno : (int64_t)call->output_size;
}

int64_t serve_read_directory(struct service_call *call, struct open_file *file,
                             const struct file_arguments *arguments) {
    (void)arguments;
    _Static_assert(offsetof(struct file_entry, name) <= offsetof(struct dirent64, d_name),
                   "entries do not grow in translation");
    if (is_folder_of_descriptors(file->fd))
        return list_descriptors(call, file->fd);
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
