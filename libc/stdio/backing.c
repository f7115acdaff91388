#include "libc/posix/file_calls.h"
#include "libc/stdio/memory_file.h"
#include "libc/stdio/stream.h"

#include <string.h>

static int64_t read_memory(struct memory_file *file, void *bytes, size_t size) {
    size_t left = file->position < file->size ? file->size - file->position : 0;
    size_t count = size < left ? size : left;
    memcpy(bytes, file->bytes + file->position, count);
    file->position += count;
    return (int64_t)count;
}

static int64_t seek_memory(struct memory_file *file, int64_t offset, int origin) {
    size_t position = (size_t)offset;
    if (origin != SEEK_SET)
        position += origin == SEEK_CUR ? file->position : file->size;
    if (position > file->limit)
        return -EINVAL;
    return (int64_t)(file->position = position);
}

static void advance(struct stream_file *file, size_t count) {
    file->offset += (int64_t)count;
    file->run += count;
}

size_t __lanec_backing_read(FILE *stream, void *bytes, size_t size) {
    struct stream_file *file = &stream->file;
    struct file_arguments from = {.descriptor = file->descriptor};
    int64_t count =
        file->memory ? read_memory(file->memory, bytes, size) : __lanec_read(from, bytes, size);
    if (count < 0) {
        stream_fail(stream, (int)-count);
        return 0;
    }
    file->at_end = count == 0;
    advance(file, (size_t)count);
    return (size_t)count;
}

size_t __lanec_backing_write(FILE *stream, const void *bytes, size_t size) {
    struct stream_file *file = &stream->file;
    struct file_arguments to = {.descriptor = file->descriptor};
    int error = 0;
    size_t count = file->memory ? file->memory->write(file->memory, bytes, size, &error)
                                : __lanec_write(to, bytes, size, &error);
    if (count < size)
        stream_fail(stream, error);
    advance(file, count);
    if (file->appends)
        file->knows_offset = false;
    return count;
}

int64_t __lanec_backing_seek(FILE *stream, int64_t offset, int origin) {
    struct stream_file *file = &stream->file;
    int64_t result = file->memory ? seek_memory(file->memory, offset, origin)
                                  : __lanec_seek(file->descriptor, offset, origin);
    if (result >= 0) {
        file->offset = result;
        file->knows_offset = !file->ring; // A ring stream does not count what it writes.
    }
    return result;
}
