// What the supervisor and a launch tell each other, and so do ranks. Journals are made of the same
// messages, so their numbers must stay.
#ifndef LOADER_ENSEMBLE_MESSAGES_H
#define LOADER_ENSEMBLE_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum message_kind {
    // To a launch. Its bytes are the path of stdin and then the arguments, each with its null.
    // To a follower, the path of stdout comes before those.
    RUN_JOB,
    // From a launch.
    // `job` is how many it runs at once; `detail` says whether fewer would have deeper stacks.
    LAUNCH_READY,
    LAUNCH_FAULTED,
    JOB_STARTED,
    JOB_CHANGES_OUTSIDE,
    JOB_OUTPUT, // `detail` is 1 or 2
    JOB_PUT_BACK,
    JOB_ENDED, // its bytes are a struct job_ending
    // From a follower.
    JOB_WRITTEN,      // ended, and in --results; its bytes are a struct written_job
    RANK_INTERRUPTED, // `detail` is the signal
    // To a follower.
    NO_MORE_JOBS, // its bytes are job_source_digest()
    STOP_JOBS,
};

struct message {
    uint32_t job; // its number
    uint16_t kind, detail;
    uint32_t size; // of the bytes that follow
};

struct job_ending {
    int32_t status, signal;
    double start, seconds;
};

struct written_job {
    struct job_ending ending;
    uint64_t stdout_size;
};

// Bytes that are added at one end and taken from the other.
struct buffer {
    char *bytes;
    size_t start, end, capacity;
};

static inline size_t buffered(const struct buffer *buffer) {
    return buffer->end - buffer->start;
}

// Ends the process if there was no memory.
void *needed(void *memory);
// Likewise. The caller frees it.
__attribute__((format(printf, 1, 2))) char *formatted(const char *format, ...);

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
// As read and write. Each makes one call.
ssize_t buffer_fill(struct buffer *buffer, int fd);
ssize_t buffer_drain(struct buffer *buffer, int fd);
// Sets errno if it fails.
bool write_all(int fd, const void *bytes, size_t size);

// Returns the bytes of the first message, or NULL if it is not whole yet. They stay until the
// buffer next grows.
const char *peek_message(const struct buffer *buffer, struct message *message);
void skip_message(struct buffer *buffer, const struct message *message);
void add_message(struct buffer *buffer, struct message message, const void *bytes);

#endif
