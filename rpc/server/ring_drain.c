#include "rpc/server/server.h"

#include "rpc/services/file_output.h"
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { BYTES_PER_DRAIN = 256 * 1024 };

int write_whole(int fd, const void *data, size_t size) {
    for (const char *next = data; size;) {
        ssize_t written = write(fd, next, size);
        if (written >= 0) {
            next += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static void set_write_error(lanec_server *server, enum ring_stream stream, int error) {
    int *errors = server->ring.write_errors;
    errors[stream] = error;
    server_set_unseen_write_error(server,
                                  errors[RING_STDOUT] ? errors[RING_STDOUT] : errors[RING_STDERR]);
}

int ring_take_write_error(lanec_server *server, enum ring_stream stream) {
    int error = server->ring.write_errors[stream];
    if (error)
        set_write_error(server, stream, 0);
    return error;
}

static void write_batch(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    if (!ring->batch_size)
        return;
    // Pairs with the writers' load of this count: the room they see is already zeroed.
    __atomic_store_n(server->client.ring_drained, ring->position, __ATOMIC_RELEASE);
    int error = file_write_output(server, (int)ring->batch_stream, ring->batch, ring->batch_size);
    server_count(server, LANEC_BYTES_TO_HOST, ring->batch_size);
    ring->batch_size = 0;
    if (error && !ring->write_errors[ring->batch_stream])
        set_write_error(server, ring->batch_stream, error);
    if (error == EPIPE)
        server_note_closed_pipe(server);
}

static uint64_t *word_at(const lanec_server *server, uint64_t position) {
    return &server->client.ring[(position & (server->client.ring_size - 1)) / RING_WORD];
}

// Pairs with the writer's fence before it stores the header: we see the record's bytes.
static uint64_t load_header(const lanec_server *server, uint64_t position) {
    return __atomic_load_n(word_at(server, position), __ATOMIC_ACQUIRE);
}

static bool is_header(uint64_t word, uint64_t position) {
    uint32_t size = ring_header_size(word);
    return size >= 1 && size <= RING_RECORD_LIMIT &&
           word == ring_header(position, ring_header_stream(word), size);
}

// Moves the record at the current position to the batch, and leaves zeros.
static void take_record(lanec_server *server, uint64_t header) {
    struct ring_drain *ring = &server->ring;
    uint32_t size = ring_header_size(header);
    if (ring_header_stream(header) != ring->batch_stream ||
        ring->batch_size + size + RING_WORD > sizeof ring->batch) {
        write_batch(server);
        ring->batch_stream = ring_header_stream(header);
    }
    uint64_t *words = server->client.ring;
    uint64_t mask = server->client.ring_size / RING_WORD - 1, index = ring->position / RING_WORD;
    unsigned char *to = ring->batch + ring->batch_size;
    words[index++ & mask] = 0;
    for (uint32_t done = 0; done < size; done += RING_WORD, index++) {
        memcpy(to + done, &words[index & mask], RING_WORD);
        words[index & mask] = 0;
    }
    ring->batch_size += size;
    ring->position = index * RING_WORD;
}

bool ring_drain(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    uint64_t start = ring->position, header = 0;
    while (!server->is_held && ring->position - start < BYTES_PER_DRAIN &&
           is_header(header = load_header(server, ring->position), ring->position)) {
        take_record(server, header);
        header = 0;
    }
    write_batch(server);
    if (header)
        server_end(server, LANEC_CORRUPTED, 139, "the program wrote over the output ring");
    return ring->position != start;
}

void ring_drain_past_gaps(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    // An ending came after all the output before it; what lies beyond may be half of a long write.
    if (server->is_held)
        return;
    uint64_t end = ring->position + server->client.ring_size;
    for (uint64_t position = ring->position; position < end;) {
        uint64_t header = load_header(server, position);
        if (is_header(header, position)) {
            ring->position = position;
            take_record(server, header);
            position = ring->position;
        } else {
            position += RING_WORD;
        }
    }
    write_batch(server);
}
