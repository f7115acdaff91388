// fmemopen: a stream on an array of fixed size.
#include "libc/stdio/memory_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

struct fixed_file {
    struct memory_file file;
    unsigned char own_bytes[]; // if the caller gave none
};

static struct stream_result read_fixed(FILE *stream, void *bytes, size_t size) {
    struct memory_file *file = stream->file.memory;
    size_t left = file->position < file->size ? file->size - file->position : 0;
    size_t count = size < left ? size : left;
    memcpy(bytes, file->bytes + file->position, count);
    file->position += count;
    return (struct stream_result){.count = count};
}

static struct stream_room make_room(FILE *stream, size_t size, bool goes_on) {
    (void)size, (void)goes_on;
    struct memory_file *file = stream->file.memory;
    if (stream->file.appends)
        file->position = file->size;
    return (struct stream_room){file->bytes + file->position, file->limit - file->position};
}

// The contents end in a null if there is room. A write-only stream makes room.
static struct stream_result write_fixed(FILE *stream, const void *bytes, size_t size) {
    struct memory_file *file = stream->file.memory;
    size_t room = file->limit - file->position, count = size < room ? size : room;
    if (__lanec_store_in_memory(file, bytes, count)) {
        if (file->size < file->limit)
            file->bytes[file->size] = '\0';
        else if (!stream->file.readable && !stream->file.appends)
            file->bytes[file->limit - 1] = '\0';
    }
    return (struct stream_result){count, count < size ? ENOSPC : 0};
}

static const struct stream_kind fixed_memory_stream = {
    LOCKED_OUTPUT,          .read = read_fixed,          .write = write_fixed,
    .make_room = make_room, .seek = __lanec_seek_memory,
};

static void find_contents(struct memory_file *file, int flags) {
    if (flags & O_APPEND) {
        const unsigned char *end = memchr(file->bytes, '\0', file->limit);
        file->position = file->size = end ? (size_t)(end - file->bytes) : file->limit;
    } else if (!(flags & O_TRUNC)) {
        file->size = file->limit;
    } else if (file->limit) {
        file->bytes[0] = '\0';
    }
}

__attribute__((noinline)) FILE *fmemopen(void *restrict bytes, size_t size,
                                         const char *restrict mode) {
    int flags = __lanec_parse_mode(mode);
    if (flags < 0 || size > PTRDIFF_MAX) {
        errno = flags < 0 || bytes ? EINVAL : ENOMEM;
        return NULL;
    }
    struct fixed_file *fixed = calloc(1, sizeof *fixed + (bytes ? 0 : size));
    FILE *stream = fixed ? __lanec_stream_acquire() : NULL;
    if (!stream) {
        free(fixed);
        return NULL;
    }
    struct memory_file *file = &fixed->file;
    *file = (struct memory_file){.bytes = bytes ? bytes : fixed->own_bytes, .limit = size};
    find_contents(file, flags);
    __lanec_stream_attach_memory(stream, &fixed_memory_stream, flags, file, file->bytes, file);
    return stream;
}
