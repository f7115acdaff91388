// Reads commands from the queue, into memory that the device cannot change.
#include "rpc/services/mpi.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 1 << 24, STATUS_CORRUPTED = 139, STATUS_ABORTED = 134 };
#define LARGEST_BUFFER (UINT64_C(1) << 56)

// The stream cannot be followed past this.
static bool give_up(struct mpi *mpi, enum lanec_ending ending, const char *message) {
    server_report(mpi->server, "%s", message);
    server_end_at_once(mpi->server, ending,
                       ending == LANEC_CORRUPTED ? STATUS_CORRUPTED : STATUS_ABORTED);
    mpi->is_broken = true;
    return false;
}

static bool found_nonsense(struct mpi *mpi) {
    return give_up(mpi, LANEC_CORRUPTED, "the program wrote over the queue of its MPI calls");
}

static bool lacked_memory(struct mpi *mpi) {
    return give_up(mpi, LANEC_ABORTED, "the host has no memory for an MPI call");
}

// Takes what has come of the next thing, and returns whether that is all of it. NULL drops it.
static bool take(struct mpi *mpi, void *to, uint64_t size) {
    struct reader *reader = &mpi->reader;
    // Pairs with the device's store of the count: we see the bytes before it.
    uint64_t written = __atomic_load_n(&mpi->queue->written, __ATOMIC_ACQUIRE);
    if (written - reader->taken > QUEUE_BYTES || written % QUEUE_STEP)
        return found_nonsense(mpi);
    while (reader->done < size && reader->taken < written) {
        uint64_t offset = reader->taken % QUEUE_BYTES;
        uint64_t part =
            least_of(size - reader->done, least_of(written - reader->taken, QUEUE_BYTES - offset));
        if (to)
            memcpy((char *)to + reader->done, mpi->queue->bytes + offset, part);
        reader->done += part;
        reader->taken += in_whole_steps(part);
        // Pairs with the device's wait for room: we have read what it then writes over.
        __atomic_store_n(&mpi->queue->taken, reader->taken, __ATOMIC_RELEASE);
    }
    if (reader->done < size)
        return false;
    reader->done = 0;
    return true;
}

static bool list_pieces(struct mpi *mpi, struct mpi_buffer *buffer, uint32_t count) {
    if (count > MOST_PIECES)
        return found_nonsense(mpi);
    buffer->count = count;
    return !count || (buffer->pieces = calloc(count, sizeof *buffer->pieces)) || lacked_memory(mpi);
}

static bool read_head(struct mpi *mpi, struct mpi_work *work) {
    return take(mpi, &work->command, sizeof work->command) &&
           (work->command.call < CALL_COUNT || found_nonsense(mpi)) &&
           list_pieces(mpi, &work->sent, work->command.sent_count) &&
           list_pieces(mpi, &work->received, work->command.received_count);
}

// A buffer for which there is no room only fails its call.
static bool read_pieces(struct mpi *mpi, struct mpi_work *work, struct mpi_buffer *buffer,
                        struct lease *lease) {
    if (!take(mpi, buffer->pieces, buffer->count * sizeof *buffer->pieces))
        return false;
    for (uint32_t i = 0; i < buffer->count; i++) {
        if (buffer->pieces[i].size > LARGEST_BUFFER - buffer->size)
            return found_nonsense(mpi);
        buffer->size += buffer->pieces[i].size;
    }
    if (!make_room(mpi, buffer, lease))
        work->outcome.error = WIRE_ERR_NO_MEM;
    return true;
}

static bool read_bytes(struct mpi *mpi, const struct mpi_buffer *sent) {
    struct reader *reader = &mpi->reader;
    for (; reader->piece < sent->count; reader->piece++) {
        const struct mpi_piece *piece = &sent->pieces[reader->piece];
        if (!piece->address &&
            !take(mpi, sent->bytes ? sent->bytes + reader->piece_start : NULL, piece->size))
            return false;
        reader->piece_start += piece->size;
    }
    return true;
}

static bool read_stage(struct mpi *mpi, struct operation *operation) {
    struct mpi_work *work = &operation->work;
    switch (mpi->reader.stage) {
    case AT_COMMAND:
        return read_head(mpi, work);
    case AT_SENT_PIECES:
        return read_pieces(mpi, work, &work->sent, &operation->sent_lease);
    case AT_RECEIVED_PIECES:
        return read_pieces(mpi, work, &work->received, &operation->received_lease);
    default:
        return read_bytes(mpi, &work->sent);
    }
}

struct operation *read_command(struct mpi *mpi) {
    struct reader *reader = &mpi->reader;
    if (mpi->is_broken)
        return NULL;
    if (!reader->operation) {
        if (__atomic_load_n(&mpi->queue->written, __ATOMIC_RELAXED) == reader->taken)
            return NULL;
        if (!(reader->operation = calloc(1, sizeof *reader->operation))) {
            lacked_memory(mpi);
            return NULL;
        }
        reader->operation->number = reader->taken;
    }
    for (; reader->stage != AT_END; reader->stage++)
        if (!read_stage(mpi, reader->operation))
            return NULL;
    return reader->operation;
}

void accept_command(struct mpi *mpi) {
    mpi->reader = (struct reader){.taken = mpi->reader.taken};
}
