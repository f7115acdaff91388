// The file services, under names that both stdio and the POSIX functions may call. Each returns a
// result or a negative errno, and leaves errno alone.
#ifndef LIBC_POSIX_FILE_CALLS_H
#define LIBC_POSIX_FILE_CALLS_H

#include "libc/internal/host_call.h"
#include "libc/internal/ring.h"
#include "rpc/wire/file.h"
#include <fcntl.h>

// What these two descriptors are given goes through the output ring, wherever they lead.
static inline bool descriptor_uses_ring(int descriptor) {
    return descriptor == RING_STDOUT || descriptor == RING_STDERR;
}

// Each link compiles the code that it uses, so none of these is copied into its callers.
#pragma clang attribute push(__attribute__((noinline)), apply_to = function)

int64_t __lanec_descriptor_call(uint16_t opcode, int descriptor, int64_t value);
int64_t __lanec_descriptor_query(uint16_t opcode, int descriptor, void *output, size_t capacity);
int64_t __lanec_seek(int descriptor, int64_t offset, int origin);
// For the services that make or change a descriptor. `flags` is O_CLOEXEC or 0.
int64_t __lanec_call_with_flags(uint16_t opcode, int descriptor, int64_t value, int flags);

// The number that no new descriptor reaches. It cannot fail.
int __lanec_descriptor_count(void);

// Reads all `size` bytes of a file, but from a pipe or terminal only what one wait brings.
int64_t __lanec_read(struct file_arguments from, void *bytes, size_t size);

// Returns how many bytes were written. If that is not all of them, *error says why.
size_t __lanec_write(struct file_arguments to, const void *bytes, size_t size, int *error);

// The same, but stdout and stderr take the ring, so that no other write can land inside this one.
size_t __lanec_write_in_order(int descriptor, const void *bytes, size_t size, int *error);

int64_t __lanec_open(const char *path, int flags, unsigned permissions);
int64_t __lanec_path_call(uint16_t opcode, const char *path, int64_t value);
int64_t __lanec_path_query(uint16_t opcode, const char *path, void *output, size_t capacity);
int64_t __lanec_call_with_path(uint16_t opcode, const char *path, struct file_arguments arguments,
                               void *output, size_t capacity);
int64_t __lanec_two_path_call(uint16_t opcode, const char *first, const char *second,
                              struct file_arguments arguments);

enum temporary_kind { TEMPORARY_FILE, TEMPORARY_DIRECTORY, TEMPORARY_NAME };

// Replaces the `length` characters at the end of `path` so that it names nothing yet, and makes
// that thing. For a file it returns the descriptor.
int64_t __lanec_make_temporary(char *path, size_t length, enum temporary_kind kind);

#pragma clang attribute pop

// What setrlimit has made of it.
OPTIONAL struct limit __lanec_lowered_limit(int resource);

_Static_assert(O_CLOEXEC == FILE_INHERITED, "one is the other's opposite");

// The host always sets O_NOCTTY.
static inline uint32_t file_flags_of(int flags) {
    return (uint32_t)((flags & ~O_NOCTTY) ^ O_CLOEXEC);
}

// For the *at calls.
static inline int32_t folder_of(int descriptor) {
    return descriptor == AT_FDCWD ? WORKING_FOLDER : file_folder(descriptor);
}

// Turns a negative errno into -1 and errno, for the functions that return an int.
static inline int int_or_errno(int64_t result) {
    return (int)result_or_errno(result);
}

#endif
