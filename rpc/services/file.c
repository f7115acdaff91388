// The file area's table, and the checks that turn a request into a handler's arguments.
#include "rpc/services/file_handlers.h"
#include "rpc/wire/file_batch.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

static void release_file(void *file) {
    open_file_release(file);
}

void keep_file(struct service_call *call, struct open_file *file) {
    call->kept = file;
    call->release = release_file;
}

static int64_t with_descriptor(struct service_call *call, descriptor_handler *handler) {
    const struct file_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32, arguments->descriptor);
    if (!call->kept)
        keep_file(call, file_table_find(call->state, arguments->descriptor));
    if (!call->kept)
        return -EBADF;
    return awaits_output_to_file(call, call->kept) ? SERVICE_WOULD_BLOCK
                                                   : handler(call, call->kept, arguments);
}

static int64_t from_folder(struct service_call *call, int64_t folder, uint32_t flags,
                           path_handler *handler) {
    struct host_path path;
    path.folder = NULL;
    int64_t result = read_path(call, 0, &path);
    if (result >= 0)
        result = anchor_path(call, folder, &path, flags & PATH_NO_FOLLOW ? NOT_FOLLOWED : FOLLOWED);
    if (result >= 0 && !path.text[0] && flags & PATH_MAY_BE_EMPTY && path.folder)
        snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", path.folder->fd);
    if (result >= 0)
        result = awaits_output_to_path(call, path.text) ? SERVICE_WOULD_BLOCK
                                                        : handler(call, path.text, call->arguments);
    open_file_release(path.folder);
    return result;
}

static int64_t with_path(struct service_call *call, path_handler *handler) {
    const struct file_arguments *arguments = call->arguments;
    return from_folder(call, arguments->descriptor, 0, handler);
}

// For a call that acts on a link itself.
static int64_t with_name(struct service_call *call, path_handler *handler) {
    const struct file_arguments *arguments = call->arguments;
    return from_folder(call, arguments->descriptor, PATH_NO_FOLLOW, handler);
}

static int64_t with_path_flags(struct service_call *call, path_handler *handler) {
    const struct file_arguments *arguments = call->arguments;
    return from_folder(call, arguments->descriptor, arguments->option, handler);
}

// For arguments that name no folder.
static int64_t with_plain_path(struct service_call *call, path_handler *handler) {
    return from_folder(call, WORKING_FOLDER, 0, handler);
}

static int link_followed(const char *existing, const char *path) {
    return linkat(AT_FDCWD, existing, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

static int64_t with_two_paths(struct service_call *call, int (*apply)(const char *, const char *)) {
    const struct file_arguments *arguments = call->arguments;
    struct host_path first, second;
    first.folder = second.folder = NULL;
    int64_t result = read_path(call, 0, &first);
    service_describe(call, ", ");
    if (result >= 0)
        result = read_path(call, (size_t)result, &second);
    if (result >= 0 && apply != symlink) // whose target is only text
        result =
            anchor_path(call, arguments->descriptor, &first,
                        apply == link && arguments->option & PATH_FOLLOW ? FOLLOWED : NOT_FOLLOWED);
    if (result >= 0)
        result = anchor_path(call, arguments->value, &second, NOT_FOLLOWED);
    if (apply == link && arguments->option & PATH_FOLLOW)
        apply = link_followed;
    if (result >= 0)
        result = awaits_output_to_path(call, first.text)
                     ? SERVICE_WOULD_BLOCK
                     : result_of(apply(first.text, second.text));
    open_file_release(first.folder);
    open_file_release(second.folder);
    return result;
}

// Defines handle_NAME.
#define HANDLER(name, with, function)                                                              \
    static int64_t handle_##name(struct service_call *call) {                                      \
        return with(call, function);                                                               \
    }

HANDLER(read, with_descriptor, serve_read)
HANDLER(write, with_descriptor, serve_write)
HANDLER(seek, with_descriptor, serve_seek)
HANDLER(dup, with_descriptor, serve_dup)
HANDLER(dup2, with_descriptor, serve_dup2)
HANDLER(inheritance, with_descriptor, serve_inheritance)
HANDLER(get_flags, with_descriptor, serve_get_flags)
HANDLER(set_flags, with_descriptor, serve_set_flags)
HANDLER(isatty, with_descriptor, serve_isatty)
HANDLER(fstat, with_descriptor, serve_fstat)
HANDLER(ftruncate, with_descriptor, serve_ftruncate)
HANDLER(fchmod, with_descriptor, serve_fchmod)
HANDLER(fchown, with_descriptor, serve_fchown)
HANDLER(terminal_size, with_descriptor, serve_terminal_size)
HANDLER(terminal, with_descriptor, serve_terminal)
HANDLER(fsync, with_descriptor, serve_fsync)
HANDLER(read_directory, with_descriptor, serve_read_directory)
HANDLER(open, with_path, serve_open)
HANDLER(stat, with_path, serve_stat)
HANDLER(lstat, with_name, serve_lstat)
HANDLER(access, with_path_flags, serve_access)
HANDLER(truncate, with_path, serve_truncate)
HANDLER(chmod, with_path_flags, serve_chmod)
HANDLER(chown, with_path_flags, serve_chown)
HANDLER(mkdir, with_name, serve_mkdir)
HANDLER(mkfifo, with_name, serve_mkfifo)
HANDLER(unlink, with_name, serve_unlink)
HANDLER(rmdir, with_name, serve_rmdir)
HANDLER(remove, with_name, serve_remove)
HANDLER(readlink, with_name, serve_readlink)
HANDLER(realpath, with_path, serve_realpath)
HANDLER(utime, with_plain_path, serve_utime)
HANDLER(set_times, with_path_flags, serve_set_times)
HANDLER(chdir, with_path_flags, serve_chdir)
HANDLER(file_system, with_path_flags, serve_file_system)
HANDLER(rename, with_two_paths, rename)
HANDLER(link, with_two_paths, link)
HANDLER(symlink, with_two_paths, symlink)

// It takes no reference, so that the host's close happens here and its error is the result.
static int64_t handle_close(struct service_call *call) {
    const struct file_arguments *arguments = call->arguments;
    service_describe(call, "%" PRId32, arguments->descriptor);
    if (awaits_output_to_descriptor(call, arguments->descriptor))
        return SERVICE_WOULD_BLOCK;
    end_locks_on(call, arguments->descriptor);
    return file_table_close(call->state, arguments->descriptor);
}

// As with the ring's own bytes, it waits even on a descriptor that does not, and an error is kept.
static int64_t handle_write_in_place(struct service_call *call) {
    const struct file_arguments *arguments = call->arguments;
    if (arguments->descriptor != RING_STDOUT && arguments->descriptor != RING_STDERR)
        return -EBADF;
    service_set_earlier_output(call, (uint64_t)arguments->value);
    if (!service_output_is_written(call, ALL_OUTPUT))
        return service_await_output(call, ALL_OUTPUT);
    int64_t result = handle_write(call);
    if (result == -EAGAIN)
        return service_await_descriptor(call, ((struct open_file *)call->kept)->fd, POLLOUT);
    if (result == -EPIPE)
        service_note_closed_pipe(call->server, false);
    if (result < 0 && result != SERVICE_WOULD_BLOCK)
        server_note_write_error(call->server, (enum ring_stream)arguments->descriptor,
                                (int)-result);
    return result;
}

static int64_t handle_random_name(struct service_call *call) {
    (void)call;
    int64_t bits;
    return getentropy(&bits, sizeof bits) < 0 ? -errno : bits & INT64_MAX;
}

// What a program needs to use its standard streams, and what needs host access.
#define ALWAYS(opcode, name) [(opcode) - FILE_OPCODES] = {#name, handle_##name, false, false}
#define WITH_ACCESS(opcode, name) [(opcode) - FILE_OPCODES] = {#name, handle_##name, true, false}

static const struct service services[] = {
    [OPCODE_READ - FILE_OPCODES] = {"read", handle_read, .moves_bulk = true},
    [OPCODE_WRITE - FILE_OPCODES] = {"write", handle_write, .moves_bulk = true},
    ALWAYS(OPCODE_SEEK, seek),
    ALWAYS(OPCODE_CLOSE, close),
    ALWAYS(OPCODE_DUP, dup),
    ALWAYS(OPCODE_DUP2, dup2),
    ALWAYS(OPCODE_INHERITANCE, inheritance),
    ALWAYS(OPCODE_GET_FLAGS, get_flags),
    ALWAYS(OPCODE_ISATTY, isatty),
    ALWAYS(OPCODE_FSTAT, fstat),
    ALWAYS(OPCODE_FSYNC, fsync),
    ALWAYS(OPCODE_TERMINAL_SIZE, terminal_size),
    WITH_ACCESS(OPCODE_SET_FLAGS, set_flags),
    WITH_ACCESS(OPCODE_FTRUNCATE, ftruncate),
    WITH_ACCESS(OPCODE_FCHMOD, fchmod),
    WITH_ACCESS(OPCODE_FCHOWN, fchown),
    [OPCODE_LOCK - FILE_OPCODES] = {"lock", serve_lock, .needs_host_access = true},
    WITH_ACCESS(OPCODE_READ_DIRECTORY, read_directory),
    WITH_ACCESS(OPCODE_OPEN, open),
    WITH_ACCESS(OPCODE_STAT, stat),
    WITH_ACCESS(OPCODE_LSTAT, lstat),
    WITH_ACCESS(OPCODE_ACCESS, access),
    WITH_ACCESS(OPCODE_TRUNCATE, truncate),
    WITH_ACCESS(OPCODE_CHMOD, chmod),
    WITH_ACCESS(OPCODE_CHOWN, chown),
    WITH_ACCESS(OPCODE_MKDIR, mkdir),
    WITH_ACCESS(OPCODE_MKFIFO, mkfifo),
    WITH_ACCESS(OPCODE_UNLINK, unlink),
    WITH_ACCESS(OPCODE_RMDIR, rmdir),
    WITH_ACCESS(OPCODE_REMOVE, remove),
    WITH_ACCESS(OPCODE_READLINK, readlink),
    WITH_ACCESS(OPCODE_REALPATH, realpath),
    WITH_ACCESS(OPCODE_UTIME, utime),
    WITH_ACCESS(OPCODE_RENAME, rename),
    WITH_ACCESS(OPCODE_LINK, link),
    WITH_ACCESS(OPCODE_SYMLINK, symlink),
    WITH_ACCESS(OPCODE_RANDOM_NAME, random_name),
    [OPCODE_FLUSH_BATCH - FILE_OPCODES] = {.name = "flush_batch", .handle = serve_flush_batch},
    [OPCODE_WRITE_IN_PLACE - FILE_OPCODES] = {"write_in_place", handle_write_in_place,
                                              .moves_bulk = true},
    WITH_ACCESS(OPCODE_CHDIR, chdir),
    WITH_ACCESS(OPCODE_SET_TIMES, set_times),
    [OPCODE_UMASK - FILE_OPCODES] = {"umask", serve_umask, .needs_host_access = true},
    [OPCODE_PIPE - FILE_OPCODES] = {"pipe", serve_pipe, .needs_host_access = true},
    [OPCODE_POLL - FILE_OPCODES] = {"poll", serve_poll, .needs_host_access = true},
    [OPCODE_DESCRIPTOR_LIMITS - FILE_OPCODES] = {"descriptor_limits", serve_descriptor_limits,
                                                 .needs_host_access = true},
    [OPCODE_LIMIT - FILE_OPCODES] = {"limit", serve_limit, .needs_host_access = true},
    WITH_ACCESS(OPCODE_FILE_SYSTEM, file_system),
    WITH_ACCESS(OPCODE_TERMINAL, terminal),
};

lanec_status lanec_server_give_descriptor(lanec_server *server, int fd) {
    if (!server || fd <= STDERR_FILENO || fd >= DESCRIPTOR_LIMIT ||
        fcntl(fd, F_SETFD, FD_CLOEXEC) < 0)
        return LANEC_INVALID_ARGUMENT;
    int result = file_table_inherit(files_of(server), fd);
    return !result             ? LANEC_OK
           : result == -ENOMEM ? LANEC_OUT_OF_HOST_MEMORY
                               : LANEC_INVALID_ARGUMENT;
}

static void *create_table(lanec_server *server) {
    return file_table_create(server);
}

static void destroy_table(void *table) {
    forget_locked_files(file_table_locks(table));
    file_table_destroy(table);
}

const struct service_area file_area = {
    .first_opcode = FILE_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create_table,
    .destroy = destroy_table,
};
