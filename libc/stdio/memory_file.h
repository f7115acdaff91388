// Memory in the place of a descriptor. Output gathers in that memory itself, so a write only has to
// move the position.
#ifndef LIBC_STDIO_MEMORY_FILE_H
#define LIBC_STDIO_MEMORY_FILE_H

#include "libc/stdio/stream.h"

// It is the start of one block from malloc, which closing frees.
struct memory_file {
    unsigned char *bytes;
    size_t size, position;
    size_t limit; // the furthest position
};

struct stream_result __lanec_seek_memory(FILE *stream, int64_t offset, int origin);

// Stores bytes that fit, unless they are in place. Returns whether the size grew.
bool __lanec_store_in_memory(struct memory_file *file, const void *bytes, size_t size);

// `first` and `second` are the program's objects that a flush writes to. If one of them is on a
// stack or in a block's shared memory, no other thread's fflush(NULL) touches it, nor does exit.
void __lanec_stream_attach_memory(FILE *stream, const struct stream_kind *kind, int flags,
                                  struct memory_file *file, const void *first, const void *second);

#endif
