// Knows every stream, for fflush(NULL) and exit. A closed stream is kept for the next open, never
// freed: so the lists can be walked with no lock, and a stale FILE fails with EBADF.
#include "libc/internal/exit.h"
#include "libc/stdio/stream.h"

#include <stdlib.h>

// Neighbouring threads use different buckets, so the lanes of a warp open files together.
struct stream_bucket {
    uint32_t lock;
    uint32_t is_used; // looked at without the lock
    FILE *registered, *spare;
};

enum { BUCKET_COUNT = 256 };

static struct stream_bucket buckets[BUCKET_COUNT];

// Only a stream that is writing is locked: another may be held by a read that waits for ever.
static bool flush_if_writing(FILE *stream) {
    bool succeeded = true;
    if (lanec_load32(&stream->direction, LANEC_DEVICE) == STREAM_WRITING)
        WITH_LOCK(&stream->lock)
            succeeded = stream->direction != STREAM_WRITING || __lanec_stream_flush(stream);
    return succeeded;
}

__attribute__((noinline)) static bool flush_registered_streams(void) {
    bool succeeded = true;
    for (struct stream_bucket *bucket = buckets; bucket < buckets + BUCKET_COUNT; bucket++) {
        FILE *stream = NULL;
        if (lanec_load32(&bucket->is_used, LANEC_DEVICE))
            WITH_LOCK(&bucket->lock)
                stream = bucket->registered;
        for (; stream; stream = stream->next_registered)
            succeeded &= flush_if_writing(stream);
    }
    return succeeded;
}

static void flush_at_exit(void) {
    flush_registered_streams();
}

static struct stream_bucket *own_bucket(void) {
    return &buckets[lanec_thread_index() % BUCKET_COUNT];
}

void __lanec_stream_register(FILE *stream) {
    __lanec_flush_registered_streams = flush_registered_streams;
    __lanec_flush_files = flush_at_exit;
    struct stream_bucket *bucket = own_bucket();
    stream->is_registered = true;
    WITH_LOCK(&bucket->lock) {
        stream->next_registered = bucket->registered;
        bucket->registered = stream;
        lanec_store32(&bucket->is_used, true, LANEC_DEVICE);
    }
}

FILE *__lanec_stream_acquire(void) {
    struct stream_bucket *bucket = own_bucket();
    FILE *stream = NULL;
    WITH_LOCK(&bucket->lock) {
        stream = bucket->spare;
        if (stream)
            bucket->spare = stream->next_spare;
    }
    if (!stream && (stream = malloc(sizeof *stream))) {
        *stream = (FILE){.file.descriptor = NO_DESCRIPTOR, .bucket = bucket};
        __lanec_stream_register(stream);
    }
    return stream;
}

void __lanec_stream_release(FILE *stream) {
    struct stream_bucket *bucket = stream->bucket;
    if (bucket)
        WITH_LOCK(&bucket->lock) {
            stream->next_spare = bucket->spare;
            bucket->spare = stream;
        }
}
