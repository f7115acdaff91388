#include "libc/stdio/memory_file.h"
#include "libc/stdio/stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

struct growing_file {
    struct memory_file file;
    size_t capacity;
    char **published_bytes;
    size_t *published_size;
    uint64_t opener;
};

static void publish(struct memory_file *file) {
    struct growing_file *growing = (struct growing_file *)file;
    *growing->published_bytes = file->bytes;
    *growing->published_size = file->position < file->size ? file->position : file->size;
}

// Makes room for the bytes before `end`, and a null.
static bool reserve(struct growing_file *growing, size_t end) {
    if (end < growing->capacity)
        return true;
    size_t capacity = end < growing->capacity * 2 ? growing->capacity * 2 : end + 1;
    char *bytes = realloc(growing->file.bytes, capacity);
    if (!bytes)
        return false;
    growing->file.bytes = bytes;
    growing->capacity = capacity;
    return true;
}

static size_t write_growing(struct memory_file *file, const void *bytes, size_t size, int *error) {
    struct growing_file *growing = (struct growing_file *)file;
    if (!reserve(growing, file->position + size)) {
        *error = ENOMEM;
        return 0;
    }
    if (file->position > file->size)
        memset(file->bytes + file->size, 0, file->position - file->size);
    memcpy(file->bytes + file->position, bytes, size);
    file->position += size;
    if (file->position > file->size)
        file->bytes[file->size = file->position] = '\0';
    // fflush(NULL) passes this stream by. The two variables may be on the opener's stack.
    if (lanec_thread_index() == growing->opener)
        publish(file);
    return size;
}

__attribute__((noinline)) FILE *open_memstream(char **bytes, size_t *size) {
    if (!bytes || !size) {
        errno = EINVAL;
        return NULL;
    }
    struct growing_file *growing = malloc(sizeof *growing);
    char *first_bytes = calloc(FIRST_CAPACITY, 1);
    FILE *stream = growing && first_bytes ? __lanec_stream_acquire() : NULL;
    if (!stream) {
        free(growing);
        free(first_bytes);
        return NULL;
    }
    *growing = (struct growing_file){
        .file = {.bytes = first_bytes,
                 .limit = PTRDIFF_MAX,
                 .write = write_growing,
                 .flush = publish},
        .capacity = FIRST_CAPACITY,
        .published_bytes = bytes,
        .published_size = size,
        .opener = lanec_thread_index(),
    };
    publish(&growing->file);
    __lanec_stream_attach(stream, O_WRONLY, NO_DESCRIPTOR, &growing->file);
    return stream;
}
