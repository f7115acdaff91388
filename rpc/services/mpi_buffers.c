// Where a message lies on the host, and its way to and from the device by the copy engine. A large
// one lies in pinned memory if there is room, so that nothing is copied but by the engine and MPI.
#include "rpc/services/mpi.h"

#include <stdlib.h>
#include <string.h>

enum { LEASE_ALIGNMENT = 4096 };

static bool goes_by_engine(const struct mpi_buffer *buffer) {
    for (uint32_t i = 0; i < buffer->count; i++)
        if (buffer->pieces[i].address)
            return true;
    return false;
}

// The first gap that holds it.
static bool take_lease(struct mpi *mpi, struct lease *lease, uint64_t size) {
    size = (size + LEASE_ALIGNMENT - 1) / LEASE_ALIGNMENT * LEASE_ALIGNMENT;
    pthread_mutex_lock(&mpi->mutex);
    size_t start = 0;
    struct lease **link = &mpi->leases;
    for (; *link && (*link)->start - start < size; link = &(*link)->next)
        start = (*link)->start + (*link)->size;
    bool fits = size && size <= PINNED_BYTES - start;
    if (fits) {
        *lease = (struct lease){start, size, *link, link};
        if (lease->next)
            lease->next->link = &lease->next;
        *link = lease;
    }
    pthread_mutex_unlock(&mpi->mutex);
    return fits;
}

// From calloc, since a call that goes wrong may deliver bytes that MPI has not written.
bool make_room(struct mpi *mpi, struct mpi_buffer *buffer, struct lease *lease) {
    buffer->bytes = goes_by_engine(buffer) && take_lease(mpi, lease, buffer->size)
                        ? mpi->pinned + lease->start
                        : calloc(1, buffer->size + 1);
    return buffer->bytes;
}

static void free_buffer(struct mpi_buffer *buffer, struct lease *lease) {
    free(buffer->pieces);
    if (!lease->link) {
        free(buffer->bytes);
        return;
    }
    *lease->link = lease->next;
    if (lease->next)
        lease->next->link = lease->link;
}

void free_operation(struct operation *operation) {
    free_buffer(&operation->work.sent, &operation->sent_lease);
    free_buffer(&operation->work.received, &operation->received_lease);
    free(operation);
}

static bool copy(struct mpi *mpi, enum lanec_copy_direction direction, unsigned char *bytes,
                 uint64_t address, uint64_t size) {
    if (!mpi->has_engine || !server_begin_transfer(mpi->server, address, size))
        return false;
    bool is_pinned = (uintptr_t)bytes - (uintptr_t)mpi->pinned < PINNED_BYTES;
    for (uint64_t done = 0, part; done < size; done += part) {
        part = least_of(size - done, SERVICE_PIECE_SIZE);
        if (!is_pinned && direction == LANEC_TO_DEVICE)
            memcpy(mpi->bounce, bytes + done, part);
        if (!server_copy(mpi->server, direction, is_pinned ? bytes + done : mpi->bounce,
                         address + done, part))
            return false;
        if (!is_pinned && direction == LANEC_TO_HOST)
            memcpy(bytes + done, mpi->bounce, part);
    }
    return true;
}

bool fetch_sent(struct mpi *mpi, struct mpi_work *work, bool may_block) {
    const struct mpi_buffer *sent = &work->sent;
    if (!may_block && goes_by_engine(sent))
        return false;
    uint64_t start = 0;
    for (uint32_t i = 0; i < sent->count && !work->outcome.error; start += sent->pieces[i++].size)
        if (sent->pieces[i].address && !copy(mpi, LANEC_TO_HOST, sent->bytes + start,
                                             sent->pieces[i].address, sent->pieces[i].size))
            work->outcome.error = WIRE_ERR_BUFFER;
    return true;
}

uint64_t undelivered_size(const struct mpi_work *work, uint32_t index, uint64_t start) {
    const struct mpi_piece *piece = &work->received.pieces[index];
    return piece->address == PIECE_IS_SETTLED || start > work->outcome.size
               ? 0
               : least_of(piece->size, work->outcome.size - start);
}

bool deliver_received(struct mpi *mpi, struct mpi_work *work, bool may_block) {
    const struct mpi_buffer *received = &work->received;
    uint64_t start = 0;
    for (uint32_t i = 0; i < received->count; start += received->pieces[i++].size) {
        struct mpi_piece *piece = &received->pieces[i];
        uint64_t size = undelivered_size(work, i, start);
        if (!piece->address || size < LEAST_FOR_ENGINE)
            continue;
        if (!may_block)
            return false;
        if (!copy(mpi, LANEC_TO_DEVICE, received->bytes + start, piece->address, size))
            work->outcome.error = WIRE_ERR_BUFFER;
        piece->address = PIECE_IS_SETTLED;
    }
    return true;
}
