#include "loader/hsa/dispatch.h"

#include "loader/failure.h"

#include <inttypes.h>
#include <string.h>

// What code object version 5 places after a kernel's own arguments. The rest stays zero.
struct implicit_arguments {
    uint32_t block_count[AXIS_COUNT];
    uint16_t group_size[AXIS_COUNT];
    uint8_t remainders_and_offsets[46];
    uint16_t grid_dimensions;
    uint8_t runtime_services[134];
    hsa_queue_t *queue;
    uint8_t reserved[48];
};
_Static_assert(offsetof(struct implicit_arguments, grid_dimensions) == 64, "fixed by the ABI");
_Static_assert(offsetof(struct implicit_arguments, queue) == 200, "fixed by the ABI");
_Static_assert(sizeof(struct implicit_arguments) == 256, "fixed by the ABI");

static void on_queue_error(hsa_status_t status, hsa_queue_t *source, void *data) {
    (void)source;
    struct dispatcher *dispatcher = data;
    dispatcher->queue_error = status;
    hsa.hsa_signal_store_screlease(dispatcher->completion, -1);
}

// Any answer but success makes the runtime abort the process, and lose the program's output.
static hsa_status_t on_system_event(const hsa_amd_event_t *event, void *data) {
    struct dispatcher *dispatcher = data;
    if (event->event_type == HSA_AMD_GPU_MEMORY_FAULT_EVENT) {
        dispatcher->fault_address = event->memory_fault.virtual_address;
        dispatcher->memory_faulted = true;
    } else {
        dispatcher->queue_error = HSA_STATUS_ERROR_EXCEPTION;
    }
    hsa.hsa_signal_store_screlease(dispatcher->completion, -1);
    return HSA_STATUS_SUCCESS;
}

bool create_dispatcher(const struct gpu *gpu, struct dispatcher *dispatcher) {
    uint32_t size;
    dispatcher->argument_block = allocate_for_gpu(
        gpu, gpu->argument_pool, sizeof(struct main_arguments) + sizeof(struct implicit_arguments));
    return dispatcher->argument_block &&
           CALL_HSA(hsa_signal_create, 0, 0, NULL, &dispatcher->completion) &&
           CALL_HSA(hsa_agent_get_info, gpu->agent, HSA_AGENT_INFO_QUEUE_MIN_SIZE, &size) &&
           CALL_HSA(hsa_queue_create, gpu->agent, size, HSA_QUEUE_TYPE_MULTI, on_queue_error,
                    dispatcher, UINT32_MAX, UINT32_MAX, &dispatcher->queue);
}

void destroy_dispatcher(struct dispatcher *dispatcher) {
    if (dispatcher->queue)
        hsa.hsa_queue_destroy(dispatcher->queue);
    if (dispatcher->completion.handle)
        hsa.hsa_signal_destroy(dispatcher->completion);
    if (dispatcher->argument_block)
        hsa.hsa_amd_memory_pool_free(dispatcher->argument_block);
}

bool watch_memory_faults(struct dispatcher *dispatcher) {
    return CALL_HSA(hsa_amd_register_system_event_handler, on_system_event, dispatcher);
}

static uint16_t dimensions(const struct grid *grid) {
    uint16_t count = AXIS_COUNT;
    while (count > 1 && grid->blocks[count - 1] == 1 && grid->threads[count - 1] == 1)
        count--;
    return count;
}

static void write_arguments(const struct dispatcher *dispatcher, const struct dispatch *dispatch) {
    struct implicit_arguments implicit = {.grid_dimensions = dimensions(dispatch->grid),
                                          .queue = dispatcher->queue};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        implicit.block_count[axis] = dispatch->grid->blocks[axis];
        implicit.group_size[axis] = (uint16_t)dispatch->grid->threads[axis];
    }
    memcpy(dispatcher->argument_block, dispatch->arguments, dispatch->argument_size);
    memcpy(dispatcher->argument_block + (dispatch->argument_size + 7) / 8 * 8, &implicit,
           sizeof implicit);
}

// Each kernel is awaited before the next, so the queue always has room.
static void submit(const struct dispatcher *dispatcher, const struct dispatch *dispatch) {
    const struct grid *grid = dispatch->grid;
    hsa_kernel_dispatch_packet_t packet = {
        .workgroup_size_x = (uint16_t)grid->threads[0],
        .workgroup_size_y = (uint16_t)grid->threads[1],
        .workgroup_size_z = (uint16_t)grid->threads[2],
        .grid_size_x = grid->blocks[0] * grid->threads[0],
        .grid_size_y = grid->blocks[1] * grid->threads[1],
        .grid_size_z = grid->blocks[2] * grid->threads[2],
        .private_segment_size = dispatch->private_segment_size,
        .group_segment_size = dispatch->group_segment_size,
        .kernel_object = dispatch->kernel_object,
        .kernarg_address = dispatcher->argument_block,
        .completion_signal = dispatcher->completion,
    };
    uint32_t header = HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                      1 << HSA_PACKET_HEADER_BARRIER |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
    uint32_t setup = (uint32_t)dimensions(grid) << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;

    hsa_queue_t *queue = dispatcher->queue;
    uint64_t index = hsa.hsa_queue_add_write_index_relaxed(queue, 1);
    uint32_t *entry =
        (uint32_t *)((char *)queue->base_address + index % queue->size * sizeof packet);
    memcpy(entry + 1, (uint32_t *)&packet + 1, sizeof packet - sizeof *entry);
    // Release: the packet processor takes the packet, and its arguments, once it sees the header.
    __atomic_store_n(entry, header | setup << 16, __ATOMIC_RELEASE);
    hsa.hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)index);
}

static bool is_fault(unsigned status) {
    return status == HSA_STATUS_ERROR_MEMORY_FAULT || status == HSA_STATUS_ERROR_EXCEPTION ||
           status == HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION ||
           status == HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION;
}

static enum kernel_result how_it_ended(const struct dispatcher *dispatcher) {
    if (dispatcher->memory_faulted) {
        fail("memory access fault at address %#" PRIx64, dispatcher->fault_address);
        return KERNEL_FAULTED;
    }
    hsa_status_t status = dispatcher->queue_error;
    if (check_hsa("kernel dispatch", status))
        return KERNEL_FINISHED;
    if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES)
        fail("%s; a smaller --stack or --heap leaves more room", failure());
    return is_fault(status) ? KERNEL_FAULTED : KERNEL_FAILED;
}

bool has_failed(const struct dispatcher *dispatcher) {
    return dispatcher->memory_faulted || dispatcher->queue_error;
}

enum kernel_result dispatch_and_wait(struct dispatcher *dispatcher,
                                     const struct dispatch *dispatch) {
    write_arguments(dispatcher, dispatch);
    hsa.hsa_signal_store_screlease(dispatcher->completion, 1);
    submit(dispatcher, dispatch);
    while (!has_failed(dispatcher)) // a wait may end early
        if (hsa.hsa_signal_wait_scacquire(dispatcher->completion, HSA_SIGNAL_CONDITION_LT, 1,
                                          UINT64_MAX, HSA_WAIT_STATE_BLOCKED) < 1)
            break;
    return how_it_ended(dispatcher);
}
