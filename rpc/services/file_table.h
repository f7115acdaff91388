// The descriptors of one server's device. Any thread may call these.
#ifndef RPC_SERVICES_FILE_TABLE_H
#define RPC_SERVICES_FILE_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// The host's descriptor is closed with the last reference, so a call that is waiting on it never
// sees its number reused.
struct open_file {
    int fd;
    bool is_borrowed; // a standard stream, which stays the application's
    bool may_wait;
    atomic_uint references;
};

struct file_table;

// Starts with the three standard streams. Returns NULL for lack of memory.
struct file_table *file_table_create(const int standard_fds[3]);
void file_table_destroy(struct file_table *table);

// Returns a reference, or NULL if the number, which may be any, is not an open descriptor.
struct open_file *file_table_find(struct file_table *table, int64_t descriptor);

// Returns 0, or the negative errno of closing the host's descriptor.
int open_file_release(struct open_file *file);

// The rest return a descriptor, or a negative errno.

// Takes over the host's descriptor, and closes it on failure.
int64_t file_table_adopt(struct file_table *table, int fd, bool may_wait);

// Gives the file the first free descriptor from `lowest` on.
int64_t file_table_add(struct file_table *table, struct open_file *file, int64_t lowest);

// Closes what the descriptor named.
int64_t file_table_replace(struct file_table *table, struct open_file *file, int64_t descriptor);

// Returns 0 on success.
int64_t file_table_close(struct file_table *table, int64_t descriptor);

#endif
