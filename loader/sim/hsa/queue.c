// Queues. Each has a thread that plays the packet processor, and runs one packet at a time.
#include "loader/sim/hsa/launch.h"
#include "loader/sim/hsa/signal.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

union packet {
    uint32_t first_word; // holds the header, and is written last
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;
};

struct queue {
    hsa_queue_t visible;
    _Atomic uint64_t read_index, write_index;
    const struct agent *agent;
    struct sim_stream *stream;
    void (*on_error)(hsa_status_t, hsa_queue_t *, void *);
    void *error_data;
    pthread_t processor;
    atomic_bool closing;
};

static unsigned packet_type(uint32_t first_word) {
    return first_word >> HSA_PACKET_HEADER_TYPE & 0xff;
}

static union packet *next_packet(struct queue *queue) {
    return (union packet *)queue->visible.base_address + queue->read_index % queue->visible.size;
}

// A packet counts once its header is there, in a queue whose doorbell has been rung.
static bool has_packet(struct queue *queue, const union packet *queued) {
    uint32_t first_word = __atomic_load_n(&queued->first_word, __ATOMIC_ACQUIRE);
    return packet_type(first_word) != HSA_PACKET_TYPE_INVALID &&
           hsa_signal_load_relaxed(queue->visible.doorbell_signal) >= 0;
}

static bool barrier_is_open(struct queue *queue, const union packet *packet) {
    (void)queue;
    unsigned waited_for = 0, reached = 0;
    for (size_t i = 0; i < sizeof packet->barrier.dep_signal / sizeof(hsa_signal_t); i++) {
        hsa_signal_t signal = packet->barrier.dep_signal[i];
        waited_for += signal.handle != 0;
        reached += signal.handle && hsa_signal_load_relaxed(signal) == 0;
    }
    return packet_type(packet->first_word) == HSA_PACKET_TYPE_BARRIER_AND ? reached == waited_for
                                                                          : reached != 0;
}

// Only a write to some signal can make `ready` true. Returns false if the queue closes first.
static bool await(struct queue *queue, bool ready(struct queue *, const union packet *),
                  const union packet *packet) {
    for (uint64_t changes = 0; !queue->closing; changes = await_any_signal(changes))
        if (ready(queue, packet))
            return true;
    return false;
}

static void raise_queue_error(struct queue *queue, hsa_status_t status) {
    if (!queue->on_error)
        abort(); // as the real runtime does
    queue->on_error(status, &queue->visible, queue->error_data);
}

static void raise_fault(struct queue *queue, enum sim_fault fault) {
    if (fault == SIM_FAULT_ADDRESS)
        raise_memory_fault(queue->agent->handle, sim_device_fault_address(queue->agent->device));
    else if (fault == SIM_FAULT_INSTRUCTION || fault == SIM_FAULT_PROGRAM_COUNTER)
        raise_queue_error(queue, (hsa_status_t)HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION);
    else if (fault == SIM_FAULT_MISALIGNED || fault == SIM_FAULT_ADDRESS_SPACE ||
             fault == SIM_FAULT_STACK_OVERFLOW)
        raise_queue_error(queue, (hsa_status_t)HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION);
    else
        raise_queue_error(queue, HSA_STATUS_ERROR_EXCEPTION);
}

// Returns false if the queue is to stop.
static bool run_packet(struct queue *queue, const union packet *packet, uint64_t index) {
    unsigned type = packet_type(packet->first_word);
    if (type == HSA_PACKET_TYPE_BARRIER_AND || type == HSA_PACKET_TYPE_BARRIER_OR)
        return await(queue, barrier_is_open, packet);
    hsa_status_t status = HSA_STATUS_ERROR_INVALID_PACKET_FORMAT;
    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH)
        status = run_kernel(queue->agent, queue->stream, &queue->visible, &packet->dispatch, index);
    enum sim_fault fault = sim_device_fault(queue->agent->device);
    if (queue->closing)
        return false;
    if (status != HSA_STATUS_SUCCESS)
        raise_queue_error(queue, status);
    else if (fault)
        raise_fault(queue, fault);
    return status == HSA_STATUS_SUCCESS && !fault;
}

static void *process_packets(void *argument) {
    struct queue *queue = argument;
    while (await(queue, has_packet, next_packet(queue))) {
        union packet *queued = next_packet(queue), packet = *queued;
        __atomic_store_n(&queued->first_word, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
        if (!run_packet(queue, &packet, queue->read_index++))
            break;
        // Every kind of packet has its completion signal in the same place.
        if (packet.dispatch.completion_signal.handle)
            hsa_signal_subtract_screlease(packet.dispatch.completion_signal, 1);
    }
    return NULL;
}

// The application's signals are not for the runtime's threads.
static bool start_processor(struct queue *queue) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&queue->processor, NULL, process_packets, queue) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void free_queue(struct queue *queue) {
    close_handle(queue);
    sim_stream_destroy(queue->stream);
    destroy_signal(queue->visible.doorbell_signal);
    free(queue->visible.base_address);
    free(queue);
}

hsa_status_t hsa_queue_create(hsa_agent_t agent_handle, uint32_t size, hsa_queue_type32_t type,
                              void (*on_error)(hsa_status_t, hsa_queue_t *, void *), void *data,
                              uint32_t private_segment_hint, uint32_t group_segment_hint,
                              hsa_queue_t **created) {
    static _Atomic uint64_t next_id;
    (void)private_segment_hint, (void)group_segment_hint;
    RETURN_IF_ERROR(begin_call());
    const struct agent *agent = find_agent(agent_handle);
    RETURN_UNLESS(agent, HSA_STATUS_ERROR_INVALID_AGENT);
    RETURN_UNLESS(agent->gpu, HSA_STATUS_ERROR_INVALID_QUEUE_CREATION);
    RETURN_UNLESS(created && __builtin_popcount(size) == 1 && size <= MAX_QUEUE_SIZE,
                  HSA_STATUS_ERROR_INVALID_ARGUMENT);
    size = size < MIN_QUEUE_SIZE ? MIN_QUEUE_SIZE : size;
    union packet *ring = sim_new(size, sizeof *ring);
    for (uint32_t i = 0; i < size; i++)
        ring[i].first_word = HSA_PACKET_TYPE_INVALID;
    struct queue *queue = sim_new(1, sizeof *queue);
    *queue = (struct queue){
        .visible = {.type = type,
                    .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                    .base_address = ring,
                    .doorbell_signal = create_signal(-1),
                    .size = size,
                    .id = next_id++},
        .agent = agent,
        .stream = sim_stream_create(agent->device),
        .on_error = on_error,
        .error_data = data,
    };
    open_handle(HANDLE_QUEUE, queue);
    if (!start_processor(queue)) {
        free_queue(queue);
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    }
    *created = &queue->visible;
    return HSA_STATUS_SUCCESS;
}

static bool processor_has_ended(struct queue *queue) {
    nanosleep(&(struct timespec){.tv_nsec = 200 * 1000}, NULL);
    return pthread_tryjoin_np(queue->processor, NULL) == 0;
}

// Stops a kernel that still runs, and with it the others of its device.
hsa_status_t hsa_queue_destroy(hsa_queue_t *visible) {
    RETURN_IF_ERROR(begin_call());
    struct queue *queue = handle_record(HANDLE_QUEUE, (uintptr_t)visible);
    RETURN_UNLESS(queue, HSA_STATUS_ERROR_INVALID_QUEUE);
    queue->closing = true;
    hsa_signal_add_relaxed(visible->doorbell_signal, 0);
    // The processor may be just about to launch, so one look is not enough.
    while (!processor_has_ended(queue))
        if (!sim_stream_is_idle(queue->stream))
            sim_device_reset(queue->agent->device);
    free_queue(queue);
    return HSA_STATUS_SUCCESS;
}

static struct queue *queue_of(const hsa_queue_t *visible) {
    return (struct queue *)visible;
}

#define LOADS(order)                                                                               \
    uint64_t hsa_queue_load_read_index_##order(const hsa_queue_t *queue) {                         \
        return queue_of(queue)->read_index;                                                        \
    }                                                                                              \
    uint64_t hsa_queue_load_write_index_##order(const hsa_queue_t *queue) {                        \
        return queue_of(queue)->write_index;                                                       \
    }

#define STORE(order)                                                                               \
    void hsa_queue_store_write_index_##order(const hsa_queue_t *queue, uint64_t value) {           \
        queue_of(queue)->write_index = value;                                                      \
    }

#define UPDATES(order)                                                                             \
    uint64_t hsa_queue_add_write_index_##order(const hsa_queue_t *queue, uint64_t value) {         \
        return atomic_fetch_add(&queue_of(queue)->write_index, value);                             \
    }                                                                                              \
    uint64_t hsa_queue_cas_write_index_##order(const hsa_queue_t *queue, uint64_t expected,        \
                                               uint64_t value) {                                   \
        atomic_compare_exchange_strong(&queue_of(queue)->write_index, &expected, value);           \
        return expected;                                                                           \
    }

LOADS(relaxed)
LOADS(scacquire)
STORE(relaxed)
STORE(screlease)
UPDATES(relaxed)
UPDATES(scacquire)
UPDATES(screlease)
UPDATES(scacq_screl)
