// fopencookie: a stream on functions of the program's. They run with its lock held. One that throws
// has failed, and the exception goes on once stdio has returned.
// build: compact
#define _GNU_SOURCE 1
#include "libc/internal/link_step/exceptions.h"
#include "libc/stdio/memory_file.h"

#include <stdlib.h>

CALLS_THE_PROGRAM;
TIDIES_AFTER_EXCEPTIONS;

struct cookie_file {
    struct memory_file unused; // closing frees the block that this starts
    void *cookie;
    cookie_io_functions_t functions;
};

static struct cookie_file *file_of(FILE *stream) {
    return (struct cookie_file *)stream->file.memory;
}

#define CALL(function, ...) (is_throwing() ? -1 : file->functions.function(__VA_ARGS__))

static struct stream_result failure(void) {
    return (struct stream_result){.error = errno ? errno : EIO};
}

static struct stream_result read_cookie(FILE *stream, void *bytes, size_t size) {
    struct cookie_file *file = file_of(stream);
    ssize_t count = file->functions.read ? CALL(read, file->cookie, bytes, size) : 0;
    return count < 0 || is_throwing() ? failure() : (struct stream_result){.count = (size_t)count};
}

static struct stream_result write_cookie(FILE *stream, const void *bytes, size_t size) {
    struct cookie_file *file = file_of(stream);
    ssize_t count = file->functions.write ? CALL(write, file->cookie, bytes, size) : (ssize_t)size;
    return (struct stream_result){count < 0 ? 0 : (size_t)count,
                                  count < (ssize_t)size ? failure().error : 0};
}

static struct stream_result seek_cookie(FILE *stream, int64_t offset, int origin) {
    struct cookie_file *file = file_of(stream);
    off64_t position = offset;
    if (!file->functions.seek)
        return (struct stream_result){.error = ESPIPE};
    return CALL(seek, file->cookie, &position, origin) < 0 || is_throwing()
               ? failure()
               : (struct stream_result){.count = (size_t)position};
}

static struct stream_result close_cookie(FILE *stream) {
    struct cookie_file *file = file_of(stream);
    return file->functions.close && CALL(close, file->cookie) != 0 ? failure()
                                                                   : (struct stream_result){0};
}

static const struct stream_kind cookie_stream = {
    LOCKED_OUTPUT,         .read = read_cookie,
    .write = write_cookie, .make_room = __lanec_room_in_buffer,
    .seek = seek_cookie,   .close = close_cookie,
};

FILE *fopencookie(void *restrict cookie, const char *restrict mode,
                  cookie_io_functions_t functions) {
    int flags = __lanec_parse_mode(mode);
    struct cookie_file *file = flags < 0 ? NULL : malloc(sizeof *file);
    FILE *stream = file ? __lanec_stream_acquire() : NULL;
    if (!stream) {
        free(file);
        return NULL;
    }
    *file = (struct cookie_file){.cookie = cookie, .functions = functions};
    __lanec_stream_attach_memory(stream, &cookie_stream, flags, &file->unused,
                                 cookie ? cookie : file, file);
    stream->file.may_block = true;
    return stream;
}
