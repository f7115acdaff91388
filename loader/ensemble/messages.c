#include "loader/ensemble/messages.h"

#include "loader/ending.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16 };

void *needed(void *memory) {
    if (!memory) {
        fputs("lanec-run: out of memory\n", stderr);
        end_with_status(STATUS_LOADER_FAILED);
    }
    return memory;
}

char *formatted(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return needed(size < 0 ? NULL : text);
}

static char *make_room(struct buffer *buffer, size_t size) {
    if (buffer->start && buffer->start >= buffered(buffer)) {
        memmove(buffer->bytes, buffer->bytes + buffer->start, buffered(buffer));
        buffer->end -= buffer->start;
        buffer->start = 0;
    }
    if (size > buffer->capacity - buffer->end) {
        buffer->capacity = 2 * buffer->end + size;
        buffer->bytes = needed(realloc(buffer->bytes, buffer->capacity));
    }
    return buffer->bytes + buffer->end;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(make_room(buffer, size), bytes, size);
    buffer->end += size;
}

ssize_t buffer_fill(struct buffer *buffer, int fd) {
    ssize_t size = read(fd, make_room(buffer, READ_BYTES), READ_BYTES);
    buffer->end += size > 0 ? (size_t)size : 0;
    return size;
}

ssize_t buffer_drain(struct buffer *buffer, int fd) {
    ssize_t size = write(fd, buffer->bytes + buffer->start, buffered(buffer));
    buffer->start += size > 0 ? (size_t)size : 0;
    return size;
}

// Another process may have made a standard stream non-blocking.
bool write_all(int fd, const void *bytes, size_t size) {
    struct buffer rest = {(char *)bytes, 0, size, size};
    while (buffered(&rest)) {
        if (buffer_drain(&rest, fd) >= 0)
            continue;
        if (errno != EAGAIN)
            return false;
        poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
    }
    return true;
}

const char *peek_message(const struct buffer *buffer, struct message *message) {
    if (buffered(buffer) < sizeof *message)
        return NULL;
    const char *start = buffer->bytes + buffer->start;
    memcpy(message, start, sizeof *message);
    return buffered(buffer) - sizeof *message < message->size ? NULL : start + sizeof *message;
}

void skip_message(struct buffer *buffer, const struct message *message) {
    buffer->start += sizeof *message + message->size;
}

void add_message(struct buffer *buffer, struct message message, const void *bytes) {
    buffer_add(buffer, &message, sizeof message);
    buffer_add(buffer, bytes, message.size);
}
