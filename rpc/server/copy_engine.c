// Bulk data between a service and device memory. Each worker has two channels, each with a pinned
// piece, so that one piece is copied while the service works on the other.
#include "rpc/server/server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = SERVICE_PIECE_SIZE, SPARE_CHANNEL = 2 * WORKER_LIMIT };
_Static_assert(SPARE_CHANNEL < LANEC_COPY_CHANNELS, "the workers leave one");

lanec_status lanec_server_use_copy_engine(lanec_server *server,
                                          const struct lanec_copy_engine *callbacks) {
    if (!server || !callbacks || callbacks->size < sizeof *callbacks || !callbacks->start ||
        !callbacks->finish || server->engine.staging)
        return LANEC_INVALID_ARGUMENT;
    const struct lanec_device *device = &server->device;
    unsigned char *staging =
        device->allocate_shared(device->context, (size_t)LANEC_COPY_CHANNELS * PIECE_SIZE);
    if (!staging)
        return LANEC_OUT_OF_HOST_MEMORY;
    pthread_mutex_lock(&server->services);
    server->engine =
        (struct copy_engine){*callbacks, ENGINE_UNTRIED, staging, PTHREAD_MUTEX_INITIALIZER};
    pthread_mutex_unlock(&server->services);
    return device->copy_to_device(device->context, &server->client.state->has_copy_engine,
                                  &(uint32_t){1}, sizeof(uint32_t))
               ? LANEC_OK
               : LANEC_COPY_FAILED;
}

bool server_heap_holds(const lanec_server *server, uint64_t address, uint64_t size) {
    uint64_t offset = address - (uintptr_t)server->client.heap_base;
    return offset < server->client.heap_size && size <= server->client.heap_size - offset;
}

bool server_engine_reaches(const lanec_server *server, uint64_t address, size_t size) {
    const struct lanec_copy_engine *callbacks = &server->engine.callbacks;
    if (server_heap_holds(server, address, 1))
        return server_heap_holds(server, address, size);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *start = (const void *)address;
    return address && address + size > address && callbacks->is_device_memory &&
           callbacks->is_device_memory(callbacks->context, start, size);
}

bool server_has_copy_engine(lanec_server *server) {
    struct copy_engine *engine = &server->engine;
    const struct lanec_copy_engine *callbacks = &engine->callbacks;
    if (engine->state == ENGINE_UNTRIED) {
        bool works = !callbacks->passes_trial || callbacks->passes_trial(callbacks->context);
        engine->state = works ? ENGINE_WORKS : ENGINE_ABSENT;
    }
    return engine->state == ENGINE_WORKS;
}

bool engine_reaches(lanec_server *server, uint64_t address, size_t size) {
    return server_has_copy_engine(server) && server_engine_reaches(server, address, size);
}

static unsigned char *spare_piece(const lanec_server *server) {
    return server->engine.staging + (size_t)SPARE_CHANNEL * PIECE_SIZE;
}

bool server_begin_transfer(lanec_server *server, uint64_t address, size_t size) {
    bool is_reached = server_engine_reaches(server, address, size);
    server_count(server, LANEC_TRANSFERS_BY_ENGINE, is_reached);
    return is_reached;
}

bool server_copy(lanec_server *server, enum lanec_copy_direction direction, void *pinned,
                 uint64_t address, size_t size) {
    const struct lanec_copy_engine *engine = &server->engine.callbacks;
    INVARIANT(size <= PIECE_SIZE);
    void *theirs = (void *)address; // NOLINT(performance-no-int-to-ptr)
    bool to_host = direction == LANEC_TO_HOST;
    server_count(server, to_host ? LANEC_BYTES_TO_HOST : LANEC_BYTES_TO_DEVICE, size);
    pthread_mutex_lock(&server->engine.spare_channel);
    bool is_copied = engine->start(engine->context, SPARE_CHANNEL, direction,
                                   to_host ? pinned : theirs, to_host ? theirs : pinned, size) &&
                     engine->finish(engine->context, SPARE_CHANNEL);
    pthread_mutex_unlock(&server->engine.spare_channel);
    return is_copied;
}

static bool copy_spare_piece(lanec_server *server, enum lanec_copy_direction direction,
                             uint64_t address, size_t size) {
    INVARIANT(server_heap_holds(server, address, size));
    return server_copy(server, direction, spare_piece(server), address, size);
}

const void *server_read_device(lanec_server *server, uint64_t address, size_t size) {
    return copy_spare_piece(server, LANEC_TO_HOST, address, size) ? spare_piece(server) : NULL;
}

bool server_write_device(lanec_server *server, uint64_t address, const void *bytes, size_t size) {
    memcpy(spare_piece(server), bytes, size);
    return copy_spare_piece(server, LANEC_TO_DEVICE, address, size);
}

// The copies of one call. Cancelling is off meanwhile: a copy must not outlive its pinned piece.
struct pipeline {
    const struct call *call;
    enum lanec_copy_direction direction;
    bool is_copying[2], has_failed;
    int cancel_state;
};

static struct pipeline open_pipeline(const struct call *call, enum lanec_copy_direction direction) {
    INVARIANT(call->visible.may_block && call->worker < WORKER_LIMIT);
    struct pipeline pipeline = {.call = call, .direction = direction};
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &pipeline.cancel_state);
    return pipeline;
}

static uint32_t channel_at(const struct pipeline *pipeline, size_t offset) {
    return pipeline->call->worker * 2 + (uint32_t)(offset / PIECE_SIZE % 2);
}

static unsigned char *piece_at(const struct pipeline *pipeline, size_t offset) {
    return pipeline->call->visible.server->engine.staging +
           (size_t)channel_at(pipeline, offset) * PIECE_SIZE;
}

static void start_copy(struct pipeline *pipeline, size_t offset, size_t size) {
    const struct call *call = pipeline->call;
    const struct lanec_copy_engine *engine = &call->visible.server->engine.callbacks;
    uint32_t channel = channel_at(pipeline, offset);
    INVARIANT(!pipeline->is_copying[channel % 2] && size <= PIECE_SIZE);
    bool to_host = pipeline->direction == LANEC_TO_HOST;
    unsigned char *piece = piece_at(pipeline, offset);
    pipeline->is_copying[channel % 2] =
        engine->start(engine->context, channel, pipeline->direction,
                      to_host ? piece : call->device_output + offset,
                      to_host ? call->device_input + offset : piece, size);
    pipeline->has_failed |= !pipeline->is_copying[channel % 2];
    server_count(call->visible.server, to_host ? LANEC_BYTES_TO_HOST : LANEC_BYTES_TO_DEVICE, size);
}

// Returns whether every copy so far has worked.
static bool finish_copy(struct pipeline *pipeline, size_t offset) {
    const struct lanec_copy_engine *engine = &pipeline->call->visible.server->engine.callbacks;
    uint32_t channel = channel_at(pipeline, offset);
    if (pipeline->is_copying[channel % 2])
        pipeline->has_failed |= !engine->finish(engine->context, channel);
    pipeline->is_copying[channel % 2] = false;
    return !pipeline->has_failed;
}

static bool close_pipeline(struct pipeline *pipeline) {
    finish_copy(pipeline, 0);
    finish_copy(pipeline, PIECE_SIZE);
    pthread_setcancelstate(pipeline->cancel_state, NULL);
    return !pipeline->has_failed;
}

int64_t service_produce(struct service_call *visible, service_mover *move, void *context) {
    const struct call *call = call_of(visible);
    size_t done = 0, size = visible->output_capacity;
    int64_t count = PIECE_SIZE;
    if (!call->device_output) {
        count = move(context, visible->output, size, 0);
        visible->output_size = count > 0 ? (size_t)count : 0;
        return count;
    }
    struct pipeline pipeline = open_pipeline(call, LANEC_TO_DEVICE);
    while (count == PIECE_SIZE && done < size && finish_copy(&pipeline, done)) {
        count = move(context, piece_at(&pipeline, done), smaller(size - done, PIECE_SIZE), done);
        if (count > 0) {
            start_copy(&pipeline, done, (size_t)count);
            done += (size_t)count;
        }
    }
    return !close_pipeline(&pipeline) ? -EIO : done ? (int64_t)done : count;
}

int64_t service_consume(struct service_call *visible, service_mover *move, void *context) {
    size_t done = 0, size = visible->input_size;
    if (visible->input)
        return move(context, (void *)visible->input, size, 0);
    struct pipeline pipeline = open_pipeline(call_of(visible), LANEC_TO_HOST);
    start_copy(&pipeline, 0, smaller(size, PIECE_SIZE));
    int64_t count = PIECE_SIZE;
    while (count == PIECE_SIZE && done < size) {
        size_t next = done + PIECE_SIZE;
        if (next < size)
            start_copy(&pipeline, next, smaller(size - next, PIECE_SIZE));
        count = finish_copy(&pipeline, done) ? move(context, piece_at(&pipeline, done),
                                                    smaller(size - done, PIECE_SIZE), done)
                                             : -EIO;
        done += count > 0 ? (size_t)count : 0;
    }
    close_pipeline(&pipeline);
    return done ? (int64_t)done : count;
}

static int64_t keep_piece(void *buffer, void *bytes, size_t size, size_t done) {
    memcpy((char *)buffer + done, bytes, size);
    return (int64_t)size;
}

int64_t service_gather(struct service_call *visible) {
    struct call *call = call_of(visible);
    if (visible->input)
        return 0;
    call->input_buffer = malloc(visible->input_size);
    if (!call->input_buffer)
        return -ENOMEM;
    if (service_consume(visible, keep_piece, call->input_buffer) != (int64_t)visible->input_size)
        return -EIO;
    visible->input = call->input_buffer;
    return 0;
}
