#include "libc/stdio/memory_file.h"
#include "libc/stdio/stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

struct fixed_file {
    struct memory_file file;
    int flags;
    char own_bytes[]; // if the caller gave none
};

// The contents end in a null if there is room. A write-only stream makes room.
static void terminate(struct fixed_file *fixed) {
    struct memory_file *file = &fixed->file;
    if (file->size < file->limit)
        file->bytes[file->size] = '\0';
    else if (file->limit && (fixed->flags & (O_ACCMODE | O_APPEND)) == O_WRONLY)
        file->bytes[file->limit - 1] = '\0';
}

static size_t write_fixed(struct memory_file *file, const void *bytes, size_t size, int *error) {
    struct fixed_file *fixed = (struct fixed_file *)file;
    if (fixed->flags & O_APPEND)
        file->position = file->size;
    if (size > file->limit - file->position) {
        size = file->limit - file->position;
        *error = ENOSPC;
    }
    memcpy(file->bytes + file->position, bytes, size);
    file->position += size;
    if (file->position > file->size) {
        file->size = file->position;
        terminate(fixed);
    }
    return size;
}

static void find_contents(struct fixed_file *fixed) {
    struct memory_file *file = &fixed->file;
    if (fixed->flags & O_TRUNC) {
        terminate(fixed);
    } else if (fixed->flags & O_APPEND) {
        const char *end = memchr(file->bytes, '\0', file->limit);
        file->position = file->size = end ? (size_t)(end - file->bytes) : file->limit;
    } else {
        file->size = file->limit;
    }
}

__attribute__((noinline)) FILE *fmemopen(void *restrict bytes, size_t size,
                                         const char *restrict mode) {
    int flags = __lanec_parse_mode(mode);
    if (flags < 0 || size > PTRDIFF_MAX) {
        errno = EINVAL;
        return NULL;
    }
    struct fixed_file *fixed = calloc(1, sizeof *fixed + (bytes ? 0 : size));
    FILE *stream = fixed ? __lanec_stream_acquire() : NULL;
    if (!stream) {
        free(fixed);
        return NULL;
    }
    fixed->file = (struct memory_file){
        .bytes = bytes ? bytes : fixed->own_bytes, .limit = size, .write = write_fixed};
    fixed->flags = flags;
    find_contents(fixed);
    __lanec_stream_attach(stream, flags, NO_DESCRIPTOR, &fixed->file);
    return stream;
}
