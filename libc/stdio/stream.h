// What a FILE is. There are two kinds. A ring stream (stdout and stderr) has no buffer and takes no
// lock. Any other is buffered, and the functions below expect its lock to be held.
#ifndef LIBC_STDIO_STREAM_H
#define LIBC_STDIO_STREAM_H

#include "libc/internal/lock.h"
#include <errno.h>
#include <stdio.h>

enum { NO_DESCRIPTOR = -1, NEW_FILE_PERMISSIONS = 0666 };

// A buffer has this much room before it, for ungetc.
enum { PUSHBACK_ROOM = 16, FALLBACK_CAPACITY = 16 };

// A buffer holds read-ahead or unwritten bytes, never both.
enum stream_direction { STREAM_IDLE, STREAM_READING, STREAM_WRITING };

// All zeros, but for the descriptor, is a closed stream: it fails with EBADF.
struct stream_file {
    int descriptor;
    uint8_t ring;      // 0, or the enum ring_stream that takes all output
    uint8_t buffering; // _IOFBF, _IOLBF or _IONBF
    bool readable, appends;
    bool at_end, failed;
    bool has_pushback; // ungetc has changed the buffer
    bool knows_offset;
    int64_t offset;             // of the descriptor, so of read_end or of the buffer's start
    uint64_t run;               // bytes moved since the last seek; it sizes the buffer
    struct memory_file *memory; // stands in for the descriptor, for fmemopen and open_memstream

    // NULL unless the stream was opened to write. It is a pointer so that a program that only
    // prints links no buffers and no malloc. `goes_on` says that the call has more to write.
    size_t (*write)(FILE *stream, const void *bytes, size_t size, bool goes_on);
};

struct __lanec_stream {
    // getc and putc run up to their ends with no lock. Those are NULL if there are other threads.
    unsigned char *read_next, *getc_end;
    unsigned char *write_next, *putc_end;
    unsigned char *read_end;  // equals read_next unless reading
    unsigned char *write_end; // a byte before it needs nothing but storing
    uint32_t lock;
    uint32_t direction; // enum stream_direction; fflush(NULL) looks at it without the lock
    unsigned char *buffer;
    uint32_t capacity;
    struct stream_file file;

    // The registry's.
    bool is_registered;
    struct stream_bucket *bucket; // NULL for the three standard streams
    FILE *next_registered, *next_spare;

    unsigned char fallback[PUSHBACK_ROOM + FALLBACK_CAPACITY]; // the buffer if the heap has none
};

// Sets errno and the error indicator, and returns false.
static inline bool stream_fail(FILE *stream, int error) {
    errno = error;
    stream->file.failed = true;
    return false;
}

static inline bool stream_is_open(const FILE *stream) {
    return stream->file.descriptor != NO_DESCRIPTOR || stream->file.memory;
}

static inline void stream_set_ends(FILE *stream, unsigned char *read_end,
                                   unsigned char *write_end) {
    stream->read_end = read_end;
    stream->write_end = write_end;
    stream->getc_end = __lanec_single_threaded ? read_end : NULL;
    stream->putc_end = __lanec_single_threaded ? write_end : NULL;
}

static inline size_t stream_unread(const FILE *stream) {
    return (size_t)(stream->read_end - stream->read_next);
}

static inline size_t stream_unwritten(const FILE *stream) {
    return (size_t)(stream->write_next - stream->buffer);
}

// The bytes that fread or fwrite is asked for, or 0 if no array can have so many.
static inline size_t stream_array_size(FILE *stream, size_t item_size, size_t count) {
    size_t size;
    if (!__builtin_mul_overflow(item_size, count, &size) && size <= PTRDIFF_MAX)
        return size;
    stream_fail(stream, EOVERFLOW);
    return 0;
}

static inline size_t stream_write(FILE *stream, const void *bytes, size_t size, bool goes_on) {
    if (stream->file.write)
        return stream->file.write(stream, bytes, size, goes_on);
    stream_fail(stream, EBADF);
    return 0;
}

// Each link compiles the code that it uses, so none of these is copied into its callers.
#pragma clang attribute push(__attribute__((noinline)), apply_to = function)

// put.c. One whole call's output, to either kind of stream; takes the lock. `lanes` all make the
// call. Returns how many of the bytes were taken, a newline included.
size_t __lanec_stream_put(lanec_lanes lanes, FILE *stream, const void *bytes, size_t size,
                          bool add_newline);
int __lanec_stream_put_byte(int character, FILE *stream);

// buffer.c
// Grows an empty buffer to suit the run so far, unless the request would bypass it anyway. Returns
// how much of it to use: a request of that size or more should bypass it.
size_t __lanec_stream_fit_buffer(FILE *stream, size_t request);
void __lanec_stream_free_buffer(FILE *stream);

// backing.c: the descriptor or memory behind the buffer. These keep the offset and indicators.
size_t __lanec_backing_read(FILE *stream, void *bytes, size_t size);
size_t __lanec_backing_write(FILE *stream, const void *bytes, size_t size);
int64_t __lanec_backing_seek(FILE *stream, int64_t offset, int origin); // or a negative errno

// reading.c
bool __lanec_stream_begin_reading(FILE *stream);
// Called when nothing is unread. Returns whether something is now.
bool __lanec_stream_refill(FILE *stream);
int __lanec_stream_refill_byte(FILE *stream);
size_t __lanec_stream_read(FILE *stream, void *bytes, size_t size);
// Counts the unread bytes up to `limit` or through the delimiter, refilling first if there are
// none. Returns 0 at the end of the file, or on an error.
size_t __lanec_stream_span(FILE *stream, int delimiter, size_t limit);

// writing.c
size_t __lanec_stream_write(FILE *stream, const void *bytes, size_t size, bool goes_on);

// flushing.c
// Empties the buffer, dropping what it holds, and turns it to that use.
void __lanec_stream_reset(FILE *stream, enum stream_direction direction);
// Writes what is unwritten, and leaves the stream writing.
bool __lanec_stream_drain(FILE *stream);
// Also gives read-ahead back to the file, if it can seek, and leaves the stream idle.
bool __lanec_stream_settle(FILE *stream);
// What fflush does, to either kind of stream.
bool __lanec_stream_flush(FILE *stream);
bool __lanec_stream_flush_ring(FILE *stream);

// opening.c
// Returns open's flags for a mode of fopen, or -1 with errno set.
int __lanec_parse_mode(const char *mode);
// Makes a closed stream an open one.
void __lanec_stream_attach(FILE *stream, int flags, int descriptor, struct memory_file *memory);
// Attaches a stream from the registry; or, if `descriptor` is a negative errno, gives it back.
FILE *__lanec_stream_open(FILE *stream, int flags, int64_t descriptor);
// Readies an open descriptor for a mode. Returns the flags to attach with, or a negative errno.
int64_t __lanec_change_mode(int descriptor, int flags);

// fclose.c
// Flushes, and makes the stream a closed one. The descriptor stays open.
bool __lanec_stream_detach(FILE *stream);

// registry.c. These take their own locks.
// Returns a closed stream, or NULL with errno set.
FILE *__lanec_stream_acquire(void);
void __lanec_stream_release(FILE *stream);
// Has exit flush a standard stream.
void __lanec_stream_register(FILE *stream);
extern bool (*__lanec_flush_registered_streams)(void);

#pragma clang attribute pop

static inline int stream_get_byte(FILE *stream) {
    if (__builtin_expect(stream->read_next != stream->read_end, true))
        return *stream->read_next++;
    return __lanec_stream_refill_byte(stream);
}

#endif
