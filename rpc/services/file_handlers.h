// The handlers of the file area. Its table, in file.c, says which argument each is given.
#ifndef RPC_SERVICES_FILE_HANDLERS_H
#define RPC_SERVICES_FILE_HANDLERS_H

#include "rpc/services/file_table.h"
#include "rpc/services/file_translate.h"

// The descriptor is open, and stays so until the handler returns.
typedef int64_t descriptor_handler(struct service_call *call, struct open_file *file,
                                   const struct file_arguments *arguments);

// A path is a private copy, and ends in a null.
typedef int64_t path_handler(struct service_call *call, const char *path,
                             const struct file_arguments *arguments);

descriptor_handler serve_read, serve_write, serve_seek, serve_dup, serve_dup2, serve_get_flags,
    serve_set_flags, serve_isatty, serve_fstat, serve_ftruncate, serve_fchmod, serve_fchown,
    serve_fsync, serve_lock, serve_terminal_size, serve_read_directory;

path_handler serve_open, serve_stat, serve_lstat, serve_access, serve_truncate, serve_chmod,
    serve_chown, serve_mkdir, serve_mkfifo, serve_unlink, serve_rmdir, serve_remove, serve_readlink,
    serve_realpath, serve_utime;

#endif
