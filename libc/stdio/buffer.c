// A buffer starts small and grows with the run of bytes that the stream has moved. So one thread
// needs few trips for a large file, and thousands of threads need little heap for small ones.
#include "libc/stdio/stream.h"

#include <lanec/client.h>
#include <limits.h>
#include <stdlib.h>

// Sizes of a block: the buffer and the room before it.
enum { FIRST_BLOCK = 512, BLOCK_GROWTH = 8 };

// Grown buffers together take no more than this part of the heap.
enum { HEAP_SHARE_DIVISOR = 8 };

static uint64_t grown_bytes;

static uint32_t block_size_for(uint64_t run) {
    uint32_t size = FIRST_BLOCK;
    while (size < LARGEST_BLOCK && size - PUSHBACK_ROOM <= run)
        size *= BLOCK_GROWTH;
    return size;
}

static void refund(uint32_t size) {
    if (size > FIRST_BLOCK)
        lanec_fetch_add64(&grown_bytes, -(uint64_t)size);
}

void __lanec_stream_free_buffer(FILE *stream) {
    if (stream->capacity > FALLBACK_CAPACITY) {
        free(stream->buffer - PUSHBACK_ROOM);
        refund(stream->capacity + PUSHBACK_ROOM);
    }
    stream->buffer = NULL;
    stream->capacity = 0;
    stream->is_borrowed = false;
    __lanec_stream_reset(stream, stream->direction);
}

__attribute__((noinline)) static bool take_block(FILE *stream, uint32_t size, bool borrows) {
    uint64_t limit = lanec_client.heap_size / HEAP_SHARE_DIVISOR;
    bool is_allowed = size <= FIRST_BLOCK || lanec_fetch_add64(&grown_bytes, size) + size <= limit;
    int saved_errno = errno;
    unsigned char *block = is_allowed || borrows ? malloc(size) : NULL;
    errno = saved_errno;
    if (!block) {
        refund(size);
        return false;
    }
    __lanec_stream_free_buffer(stream);
    stream->buffer = block + PUSHBACK_ROOM;
    stream->capacity = size - PUSHBACK_ROOM;
    stream->is_borrowed = borrows;
    __lanec_stream_reset(stream, stream->direction);
    return true;
}

// Settles for a smaller block if it must.
static void grow(FILE *stream, uint32_t size) {
    while (size >= FIRST_BLOCK && size - PUSHBACK_ROOM > stream->capacity &&
           !take_block(stream, size, false))
        size /= BLOCK_GROWTH;
}

size_t __lanec_stream_fit_buffer(FILE *stream, size_t request) {
    uint32_t size = block_size_for(stream->file.run), wanted = size - PUSHBACK_ROOM;
    if (request < wanted)
        grow(stream, size);
    return wanted < stream->capacity ? wanted : stream->capacity;
}

void __lanec_stream_stretch_buffer(FILE *stream, size_t size, bool borrows) {
    grow(stream, block_size_for(size > stream->file.run ? size : stream->file.run));
    if (borrows && size > stream->capacity && size <= INT_MAX)
        take_block(stream, (uint32_t)size + PUSHBACK_ROOM, true);
}
