// The descriptors of one server's device, its working folder, umask and limits. Any thread may call
// these.
#ifndef RPC_SERVICES_FILE_TABLE_H
#define RPC_SERVICES_FILE_TABLE_H

#include "rpc/server/service.h"
#include "rpc/services/process_limits.h"
#include <stdatomic.h>
#include <sys/stat.h>

// The host's descriptor is closed with the last reference, so a call that is waiting on it never
// sees its number reused.
struct open_file {
    int fd;
    bool is_borrowed; // a standard stream, which stays the application's
    bool is_given_up; // but is pointed at /dev/null when the program closes it
    bool awaits_use;  // an instance's standard stream, which the host has yet to open
    mode_t type;      // unless it is borrowed
    struct service_line readers, writers;
    atomic_uint references;
};

// Takes over the host's descriptor. For lack of memory, closes it and returns NULL.
struct open_file *open_file_adopt(int fd);

static inline void open_file_retain(struct open_file *file) {
    atomic_fetch_add(&file->references, 1);
}

// For S_ISREG and its kin. The application may have changed what a borrowed descriptor names.
mode_t open_file_type(const struct open_file *file);

// Pipes, terminals and the like can keep a call waiting for ever.
static inline bool type_may_wait(mode_t type) {
    return S_ISFIFO(type) || S_ISCHR(type) || S_ISSOCK(type);
}

struct file_table;

// Starts with the three standard streams. Returns NULL for lack of memory.
struct file_table *file_table_create(lanec_server *server);
// For an instance of an ensemble. Its streams take no descriptor of the host's until they are
// found. Then stdin is that path, or empty, and the other two are captured in files of their own.
struct file_table *file_table_create_apart(lanec_server *server, const char *input);
bool file_table_awaits_use(struct file_table *table, int64_t descriptor);
// The host's descriptor of what has been captured for that stream, or -1.
int file_table_capture(struct file_table *table, int stream);
void file_table_destroy(struct file_table *table);

// No descriptor is as high as this.
size_t file_table_size(struct file_table *table);

// Those of RLIMIT_NOFILE. They start as the host's soft limit.
struct descriptor_limits {
    uint32_t soft, hard;
};

struct descriptor_limits file_table_limits(struct file_table *table);
// Returns 0 or a negative errno.
int file_table_set_limits(struct file_table *table, struct descriptor_limits limits);

struct process_limits *file_table_process_limits(struct file_table *table);

// What file_locks.c keeps.
struct record_locks {
    pthread_mutex_t mutex;
    struct locked_file *first;
    atomic_uint waiters;
};

struct record_locks *file_table_locks(struct file_table *table);

// Returns a reference, or NULL if the number, which may be any, is not an open descriptor.
struct open_file *file_table_find(struct file_table *table, int64_t descriptor);

// Returns 0, or the negative errno of closing the host's descriptor.
int open_file_release(struct open_file *file);

// Returns whether commands get the descriptor, and then changes that unless `wanted` is NULL.
bool file_table_inheritance(struct file_table *table, int64_t descriptor, const bool *wanted);

// A reference, or NULL while the device's working folder is still the host's.
struct open_file *file_table_folder(struct file_table *table);
// Takes over the reference.
void file_table_set_folder(struct file_table *table, struct open_file *folder);

enum { HOSTS_MASK = -1 };
int file_table_mask(struct file_table *table);
// Returns the one before.
int file_table_set_mask(struct file_table *table, int mask);

// The rest return a descriptor, or a negative errno.

// Gives the file the first free descriptor from `lowest` on.
int64_t file_table_add(struct file_table *table, struct open_file *file, int64_t lowest,
                       bool is_inherited);

// Closes what the descriptor named.
int64_t file_table_replace(struct file_table *table, struct open_file *file, int64_t descriptor,
                           bool is_inherited);

// Takes over the host's descriptor, under its own number and whatever the limit. Returns 0 on
// success.
int file_table_inherit(struct file_table *table, int fd);

// Returns 0 on success.
int64_t file_table_close(struct file_table *table, int64_t descriptor);

#endif
