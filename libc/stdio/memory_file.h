// Memory in the place of a descriptor. Its writes are never buffered, so no other thread's
// fflush(NULL) or exit touches what may be one thread's stack.
#ifndef LIBC_STDIO_MEMORY_FILE_H
#define LIBC_STDIO_MEMORY_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// It is the start of one block from malloc, which closing frees.
struct memory_file {
    char *bytes;
    size_t size, position;
    size_t limit; // the furthest position
    // As __lanec_write does.
    size_t (*write)(struct memory_file *file, const void *bytes, size_t size, int *error);
    void (*flush)(struct memory_file *file); // optional
};

#endif
