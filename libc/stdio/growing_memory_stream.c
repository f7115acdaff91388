// open_memstream: a stream on an array that grows.
#include "libc/stdio/memory_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

struct growing_file {
    struct memory_file file;
    size_t capacity;
    char **published_bytes;
    size_t *published_size;
};

static struct growing_file *growing_file_of(const FILE *stream) {
    return (struct growing_file *)stream->file.memory;
}

static struct stream_result publish(FILE *stream) {
    struct growing_file *growing = growing_file_of(stream);
    const struct memory_file *file = &growing->file;
    *growing->published_bytes = (char *)file->bytes;
    *growing->published_size = file->position < file->size ? file->position : file->size;
    return (struct stream_result){0};
}

// Makes room for the bytes before `end`, and a null.
static bool reserve(struct growing_file *growing, size_t end) {
    if (end < growing->capacity)
        return true;
    size_t capacity = end < growing->capacity * 2 ? growing->capacity * 2 : end + 1;
    unsigned char *bytes = realloc(growing->file.bytes, capacity);
    if (!bytes)
        return false;
    growing->file.bytes = bytes;
    growing->capacity = capacity;
    return true;
}

static struct stream_room make_room(FILE *stream, size_t size, bool goes_on) {
    (void)goes_on;
    struct growing_file *growing = growing_file_of(stream);
    struct memory_file *file = &growing->file;
    if (!reserve(growing, file->position + size))
        return (struct stream_room){0};
    if (file->position > file->size)
        memset(file->bytes + file->size, 0, file->position - file->size);
    return (struct stream_room){file->bytes + file->position,
                                growing->capacity - 1 - file->position};
}

// Only bytes for which there was no room are not in place.
static struct stream_result write_growing(FILE *stream, const void *bytes, size_t size) {
    struct growing_file *growing = growing_file_of(stream);
    struct memory_file *file = &growing->file;
    if (file->position + size >= growing->capacity)
        return (struct stream_result){.error = ENOMEM};
    if (__lanec_store_in_memory(file, bytes, size))
        file->bytes[file->size] = '\0';
    // An unbuffered stream is never flushed.
    if (!stream->file.owner || stream->file.owner == lanec_thread_index() + 1)
        publish(stream);
    return (struct stream_result){.count = size};
}

static const struct stream_kind growing_memory_stream = {
    LOCKED_OUTPUT,      .write = write_growing, .make_room = make_room, .seek = __lanec_seek_memory,
    .publish = publish,
};

__attribute__((noinline)) FILE *open_memstream(char **bytes, size_t *size) {
    if (!bytes || !size) {
        errno = EINVAL;
        return NULL;
    }
    struct growing_file *growing = malloc(sizeof *growing);
    unsigned char *first_bytes = malloc(FIRST_CAPACITY);
    FILE *stream = growing && first_bytes ? __lanec_stream_acquire() : NULL;
    if (!stream) {
        free(growing);
        free(first_bytes);
        return NULL;
    }
    *first_bytes = '\0';
    *growing = (struct growing_file){
        .file = {.bytes = first_bytes, .limit = PTRDIFF_MAX},
        .capacity = FIRST_CAPACITY,
        .published_bytes = bytes,
        .published_size = size,
    };
    __lanec_stream_attach_memory(stream, &growing_memory_stream, O_WRONLY, &growing->file, bytes,
                                 size);
    publish(stream);
    return stream;
}
