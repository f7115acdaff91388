#include "rpc/server/server.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

// No resident grid can have reserved this much output that is still unwritten.
#define IMPLAUSIBLE_BACKLOG ((uint64_t)1 << 48)

bool is_plausible_ring_position(const lanec_server *server, uint64_t position) {
    return position % RING_WORD == 0 && position <= server->ring.written + IMPLAUSIBLE_BACKLOG;
}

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

// Replaces the stream's error if there is none, or if the new one is 0. Returns the old one.
static int exchange_write_error(lanec_server *server, enum ring_stream stream, int error) {
    int *errors = server->ring.write_errors;
    pthread_mutex_lock(&server->ring.mutex);
    int old = errors[stream];
    errors[stream] = old && error ? old : error;
    server_set_unseen_write_error(server,
                                  errors[RING_STDOUT] ? errors[RING_STDOUT] : errors[RING_STDERR]);
    pthread_mutex_unlock(&server->ring.mutex);
    return old;
}

int server_take_write_error(lanec_server *server, enum ring_stream stream) {
    return exchange_write_error(server, stream, 0);
}

static void write_batch(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    if (!ring->batch_size)
        return;
    int error = service_write_output(server, ring->batch_stream, ring->batch, ring->batch_size);
    server_count(server, LANEC_BYTES_TO_HOST, ring->batch_size);
    ring->batch_size = 0;
    if (error)
        exchange_write_error(server, ring->batch_stream, error);
    if (error == EPIPE) {
        ring->has_met_closed_pipe = true;
        server_note_closed_pipe(server);
    }
    INVARIANT(ring->position > ring->written && ring->position % RING_WORD == 0);
    ring->written = ring->position;
    // Pairs with the device's load of this count: the room that it sees is already zeroed.
    __atomic_store_n(&server->client.host->ring_drained, ring->position, __ATOMIC_RELEASE);
    wake_output_waiters(server);
}

static uint64_t *word_at(const lanec_server *server, uint64_t position) {
    return &server->client.ring[(position & (server->client.ring_size - 1)) / RING_WORD];
}

// Pairs with the device's store of the header: we see the record's bytes.
static uint64_t load_header(const lanec_server *server, uint64_t position) {
    return __atomic_load_n(word_at(server, position), __ATOMIC_ACQUIRE);
}

static bool is_header(uint64_t word, uint64_t position) {
    if (ring_header_holds_byte(word))
        return word == ring_byte_header(position, ring_header_stream(word), (uint8_t)word);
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
    INVARIANT(ring->batch_size + size + RING_WORD <= sizeof ring->batch);
    __atomic_store_n(&words[index++ & mask], 0, __ATOMIC_RELAXED);
    for (uint32_t done = 0; done < size; done += RING_WORD, index++) {
        memcpy(to + done, &words[index & mask], RING_WORD);
        __atomic_store_n(&words[index & mask], 0, __ATOMIC_RELAXED);
    }
    ring->batch_size += size;
    if (ring_header_holds_byte(header))
        ring->batch[ring->batch_size++] = (unsigned char)header;
    ring->position = index * RING_WORD;
}

bool ring_has_record(const lanec_server *server) {
    return !server->is_held && !server->ring.is_corrupt &&
           load_header(server, server->ring.written);
}

void ring_drain(lanec_server *server) {
    struct ring_drain *ring = &server->ring;
    uint64_t header = 0;
    while (!server->is_held && ring->task == WRITER_DRAINS &&
           is_header(header = load_header(server, ring->position), ring->position)) {
        take_record(server, header);
        header = 0;
    }
    write_batch(server);
    if (header) {
        ring->is_corrupt = true;
        server_end(server, LANEC_CORRUPTED, STATUS_CORRUPTED,
                   "the program wrote over the output ring");
    }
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
