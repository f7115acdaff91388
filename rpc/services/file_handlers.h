// The handlers of the file area. Its table, in file.c, says which argument each is given.
#ifndef RPC_SERVICES_FILE_HANDLERS_H
#define RPC_SERVICES_FILE_HANDLERS_H

#include "rpc/services/file_table.h"
#include "rpc/services/file_translate.h"

// The descriptor is open, and stays so until the call ends.
typedef int64_t descriptor_handler(struct service_call *call, struct open_file *file,
                                   const struct file_arguments *arguments);

// A path is a private copy, and ends in a null.
typedef int64_t path_handler(struct service_call *call, const char *path,
                             const struct file_arguments *arguments);

descriptor_handler serve_read, serve_write, serve_seek, serve_dup, serve_dup2, serve_get_flags,
    serve_set_flags, serve_isatty, serve_fstat, serve_ftruncate, serve_fchmod, serve_fchown,
    serve_fsync, serve_terminal_size, serve_read_directory, serve_inheritance, serve_terminal;

path_handler serve_open, serve_stat, serve_lstat, serve_access, serve_truncate, serve_chmod,
    serve_chown, serve_mkdir, serve_mkfifo, serve_unlink, serve_rmdir, serve_remove, serve_readlink,
    serve_realpath, serve_utime, serve_set_times, serve_chdir, serve_file_system;

int64_t serve_flush_batch(struct service_call *call);
int64_t serve_lock(struct service_call *call);
int64_t serve_descriptor_limits(struct service_call *call);
int64_t serve_umask(struct service_call *call);
int64_t serve_pipe(struct service_call *call);
int64_t serve_poll(struct service_call *call);

// A path as the host must spell it, and the folder that has to stay open meanwhile.
struct host_path {
    char text[FILE_PATH_LIMIT + sizeof "/proc/self/fd/2147483647/"];
    struct open_file *folder;
};

// Copies the path that starts `start` bytes into the input. Returns where the next one starts, or a
// negative errno.
int64_t read_path(struct service_call *call, size_t start, struct host_path *path);

// What a call does with a path that ends in a symbolic link.
enum last_link { NOT_FOLLOWED, FOLLOWED };

// Makes a relative path start from what file_folder() gave, and the name of a descriptor mean the
// program's. The second does only that, from `start` on. Each returns 0 or a negative errno.
int64_t anchor_path(struct service_call *call, int64_t folder, struct host_path *path,
                    enum last_link last_link);
int64_t translate_descriptor(struct service_call *call, struct host_path *path, size_t start,
                             enum last_link last_link);
bool is_folder_of_descriptors(int fd);

// FILE_MAY_WAIT and FILE_IS_TERMINAL, if the call has asked for them.
int64_t traits_of(const struct open_file *file, const struct file_arguments *arguments);

// Call it before the program's descriptor is closed.
void end_locks_on(struct service_call *call, int64_t descriptor);
// Gives up a reference that is no descriptor of the program's.
void release_keeping_locks(struct file_table *files, struct open_file *file);
void forget_locked_files(struct record_locks *locks);

// What to create with, and then the repair for bits that only the host's umask has cleared.
mode_t masked_permissions(struct service_call *call, int64_t permissions);
int64_t restore_permissions(struct service_call *call, const char *path, int64_t permissions);

// Gives the call that reference, which may be NULL, until it ends.
void keep_file(struct service_call *call, struct open_file *file);

// Each is true if the call must wait for earlier output: return SERVICE_WOULD_BLOCK then. The last
// is for a call that makes the descriptor name something else.
bool awaits_stderr(struct service_call *call);
bool awaits_output_to_file(struct service_call *call, const struct open_file *file);
bool awaits_output_to_path(struct service_call *call, const char *path);
bool awaits_output_to_descriptor(struct service_call *call, int64_t descriptor);

// Whether that descriptor of the host's leads to the same file as the device's stream.
bool leads_to_stream(lanec_server *server, int fd, enum ring_stream stream);

// The device's. Then those of a process, which is an instance or else the device.
struct file_table *files_of(lanec_server *server);
struct file_table *files_of_process(lanec_server *server, const struct instance *instance);
struct file_table *files_of_caller(const struct service_call *call);

// For as long as that takes. Returns 0 or an errno.
int write_to_descriptor(lanec_server *server, const struct instance *instance, int descriptor,
                        const void *bytes, size_t size);

// How long a read of that terminal waits before it gives nothing, or -1 if it has no such limit.
int64_t terminal_patience_nanoseconds(int fd);

// Of a reading end. Bytes that a writer has left behind count as a writer.
enum fifo_state { FIFO_NO_WRITER, FIFO_HAS_WRITER, FIFO_UNKNOWN };
enum fifo_state probe_fifo(int fd);

#endif
