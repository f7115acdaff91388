// The two requests of <mpi.h>.
#include "rpc/services/mpi.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The device reads this many bytes across the bus at once, and fewer in several steps.
enum { READ_AT_ONCE = 128 };

static int64_t handle_open(struct service_call *call) {
    const struct mpi_open_arguments *arguments = call->arguments;
    struct mpi *mpi = call->state;
    if (!mpi->library)
        return -ENOSYS;
    if (mpi->has_thread)
        return -EALREADY;
    mpi->has_engine = server_has_copy_engine(call->server);
    int64_t reach = mpi->has_engine ? REACHES_HEAP : 0;
    if (mpi->has_engine && server_engine_reaches(call->server, arguments->variable, 1))
        reach |= REACHES_VARIABLES;
    return start_progress(mpi) ? (int64_t)(uintptr_t)mpi->queue + reach : -EAGAIN;
}

// ---- Replies ----

struct reply {
    unsigned char *bytes;
    size_t size, capacity;
};

static size_t room_for_bytes(const struct reply *reply) {
    size_t room = (reply->capacity - reply->size) / QUEUE_STEP * QUEUE_STEP;
    return room > sizeof(struct mpi_part) ? room - sizeof(struct mpi_part) : 0;
}

static void add_part(struct reply *reply, struct mpi_part part, const void *bytes) {
    unsigned char *place = reply->bytes + reply->size;
    memcpy(place, &part, sizeof part);
    memcpy(place + sizeof part, bytes, part.size);
    memset(place + sizeof part + part.size, 0, in_whole_steps(part.size) - part.size);
    reply->size += sizeof part + in_whole_steps(part.size);
}

// Each of these returns whether there was room for all.
static bool add_received(struct reply *reply, uint32_t index, struct operation *operation) {
    const struct mpi_buffer *received = &operation->work.received;
    while (operation->piece < received->count) {
        uint64_t left =
            undelivered_size(&operation->work, operation->piece, operation->piece_start) -
            operation->piece_offset;
        uint64_t size = least_of(left, room_for_bytes(reply));
        if (size)
            add_part(reply,
                     (struct mpi_part){index, operation->piece, operation->piece_offset, size, 0},
                     received->bytes + operation->piece_start + operation->piece_offset);
        operation->piece_offset += size;
        if (size < left)
            return false;
        operation->piece_start += received->pieces[operation->piece++].size;
        operation->piece_offset = 0;
    }
    return true;
}

static bool add_operation(struct reply *reply, struct mpi *mpi, uint32_t index, uint64_t number) {
    struct operation *operation = find_operation(mpi, number);
    struct mpi_outcome outcome = {.error = operation ? 0 : WIRE_ERR_REQUEST};
    if (operation && !operation->ends_early)
        outcome = operation->work.outcome;
    if ((operation && !add_received(reply, index, operation)) ||
        room_for_bytes(reply) < sizeof outcome)
        return false;
    add_part(reply, (struct mpi_part){index, OUTCOME_PART, 0, sizeof outcome, 0}, &outcome);
    if (operation)
        forget_operation(mpi, operation);
    return true;
}

static bool fill_reply(struct reply *reply, const struct waiter *waiter) {
    struct mpi *mpi = waiter->mpi;
    bool has_room = true;
    pthread_mutex_lock(&mpi->mutex);
    for (uint32_t i = 0; i < waiter->count && has_room; i++)
        if (has_ended(mpi, waiter->numbers[i]))
            has_room = add_operation(reply, mpi, i, waiter->numbers[i]);
    pthread_mutex_unlock(&mpi->mutex);
    return has_room;
}

static int64_t give_piece(void *context, void *bytes, size_t size, size_t done) {
    const struct reply *reply = context;
    size = least_of(size, reply->size - done);
    memcpy(bytes, reply->bytes + done, size);
    return (int64_t)size;
}

static int64_t answer(struct service_call *call, const struct waiter *waiter) {
    struct reply reply = {call->output, 0, call->output_capacity};
    if (!call->output && !(reply.bytes = malloc(reply.capacity)))
        return -ENOMEM;
    bool is_whole = fill_reply(&reply, waiter);
    int64_t result = two_numbers((int64_t)reply.size, !is_whole);
    if (call->output) {
        call->output_size =
            least_of((reply.size + READ_AT_ONCE - 1) / READ_AT_ONCE * READ_AT_ONCE, reply.capacity);
        memset(reply.bytes + reply.size, 0, call->output_size - reply.size);
        return result;
    }
    if (reply.size && service_produce(call, give_piece, &reply) != (int64_t)reply.size)
        result = -EIO;
    free(reply.bytes);
    return result;
}

// ---- Awaiting ----

static void release_waiter(void *kept) {
    struct waiter *waiter = kept;
    pthread_mutex_lock(&waiter->mpi->mutex);
    stop_waiting(waiter);
    pthread_mutex_unlock(&waiter->mpi->mutex);
    free(waiter);
}

// A look is answered after a whole pass. One may be under way, and have missed a command.
static int64_t keep_waiter(struct service_call *call) {
    const struct mpi_await_arguments *arguments = call->arguments;
    struct mpi *mpi = call->state;
    int64_t error = service_gather(call);
    struct waiter *waiter = error ? NULL : malloc(sizeof *waiter + call->input_size);
    if (!waiter)
        return error ? error : -ENOMEM;
    *waiter = (struct waiter){.mpi = mpi,
                              .needed = arguments->needed,
                              .count = (uint32_t)(call->input_size / sizeof *waiter->numbers)};
    memcpy(waiter->numbers, call->input, call->input_size);
    pthread_mutex_lock(&mpi->mutex);
    waiter->first_pass = waiter->needed ? 0 : mpi->passes + 2;
    pthread_mutex_unlock(&mpi->mutex);
    call->kept = waiter, call->release = release_waiter;
    return waiter->needed <= waiter->count ? 0 : -EINVAL;
}

static int64_t handle_await(struct service_call *call) {
    const struct mpi_await_arguments *arguments = call->arguments;
    struct mpi *mpi = call->state;
    service_describe(call, "%" PRIu32 " of %zu", arguments->needed,
                     call->input_size / sizeof(uint64_t));
    if (!mpi->has_thread)
        return -ENOTCONN;
    if (!call->input && !call->may_block)
        return SERVICE_WOULD_BLOCK;
    int64_t error = call->kept ? 0 : keep_waiter(call);
    if (error)
        return error;
    struct waiter *waiter = call->kept;
    if (!call->may_block)
        hurry_for(waiter);
    pthread_mutex_lock(&mpi->mutex);
    stop_waiting(waiter);
    bool must_wait = !is_ready(waiter);
    if (must_wait)
        wake_when_ready(waiter);
    pthread_mutex_unlock(&mpi->mutex);
    if (must_wait)
        return service_is_interrupted(call) ? -EINTR : service_await_bell(call, &waiter->bell);
    return call->output || call->may_block ? answer(call, waiter) : SERVICE_WOULD_BLOCK;
}

// ---- The area ----

static void *create(lanec_server *server) {
    struct mpi *mpi = calloc(1, sizeof *mpi);
    if (mpi) {
        mpi->server = server;
        pthread_mutex_init(&mpi->working, NULL);
        pthread_mutex_init(&mpi->mutex, NULL);
        pthread_cond_init(&mpi->has_work, NULL);
    }
    return mpi;
}

// What MPI still has a request for is left to it.
static void destroy(void *state) {
    struct mpi *mpi = state;
    stop_progress(mpi);
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        while (mpi->buckets[i])
            forget_operation(mpi, mpi->buckets[i]);
    if (mpi->reader.operation)
        free_operation(mpi->reader.operation);
    const struct lanec_device *device = server_device(mpi->server);
    if (mpi->queue && !mpi->running)
        device->free_shared(device->context, mpi->shared_memory);
    pthread_cond_destroy(&mpi->has_work);
    pthread_mutex_destroy(&mpi->mutex);
    pthread_mutex_destroy(&mpi->working);
    free(mpi);
}

static const struct service services[] = {
    {"mpi_open", handle_open, .needs_host_access = true},
    {"mpi_await", handle_await, .needs_host_access = true, .moves_bulk = true},
};

const struct service_area mpi_area = {MPI_OPCODES, services, sizeof services / sizeof *services,
                                      create, destroy};
