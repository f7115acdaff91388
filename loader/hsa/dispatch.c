#include "loader/hsa/dispatch.h"

#include "loader/failure.h"

#include <inttypes.h>
#include <stdatomic.h>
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

static hsa_queue_t *queue;
static hsa_signal_t completion;
static char *argument_block;

// Set by the runtime's own thread. A kernel that dies never signals its completion.
static _Atomic hsa_status_t queue_error;
static atomic_bool memory_faulted;
static _Atomic uint64_t fault_address;

static void wake_waiter(void) {
    hsa.hsa_signal_store_screlease(completion, -1);
}

static void on_queue_error(hsa_status_t status, hsa_queue_t *source, void *data) {
    (void)source, (void)data;
    queue_error = status;
    wake_waiter();
}

// Any answer but success makes the runtime abort the process, and lose the program's output.
static hsa_status_t on_system_event(const hsa_amd_event_t *event, void *data) {
    (void)data;
    if (event->event_type == HSA_AMD_GPU_MEMORY_FAULT_EVENT) {
        fault_address = event->memory_fault.virtual_address;
        memory_faulted = true;
    } else {
        queue_error = HSA_STATUS_ERROR_EXCEPTION;
    }
    wake_waiter();
    return HSA_STATUS_SUCCESS;
}

bool create_queue(const struct gpu *gpu) {
    uint32_t size;
    argument_block = allocate_for_gpu(
        gpu, gpu->argument_pool, sizeof(struct main_arguments) + sizeof(struct implicit_arguments));
    return argument_block && CALL_HSA(hsa_signal_create, 0, 0, NULL, &completion) &&
           CALL_HSA(hsa_amd_register_system_event_handler, on_system_event, NULL) &&
           CALL_HSA(hsa_agent_get_info, gpu->agent, HSA_AGENT_INFO_QUEUE_MIN_SIZE, &size) &&
           CALL_HSA(hsa_queue_create, gpu->agent, size, HSA_QUEUE_TYPE_MULTI, on_queue_error, NULL,
                    UINT32_MAX, UINT32_MAX, &queue);
}

static uint16_t dimensions(const struct grid *grid) {
    uint16_t count = AXIS_COUNT;
    while (count > 1 && grid->blocks[count - 1] == 1 && grid->threads[count - 1] == 1)
        count--;
    return count;
}

static void write_arguments(const struct dispatch *dispatch) {
    struct implicit_arguments implicit = {.grid_dimensions = dimensions(dispatch->grid),
                                          .queue = queue};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        implicit.block_count[axis] = dispatch->grid->blocks[axis];
        implicit.group_size[axis] = (uint16_t)dispatch->grid->threads[axis];
    }
    memcpy(argument_block, dispatch->arguments, dispatch->argument_size);
    memcpy(argument_block + (dispatch->argument_size + 7) / 8 * 8, &implicit, sizeof implicit);
}

// Each kernel is awaited before the next, so the queue always has room.
static void submit(const struct dispatch *dispatch) {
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
        .kernarg_address = argument_block,
        .completion_signal = completion,
    };
    uint32_t header = HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                      1 << HSA_PACKET_HEADER_BARRIER |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
    uint32_t setup = (uint32_t)dimensions(grid) << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;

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

static enum kernel_result how_it_ended(void) {
    if (memory_faulted) {
        fail("memory access fault at address %#" PRIx64, fault_address);
        return KERNEL_FAULTED;
    }
    hsa_status_t status = queue_error;
    if (check_hsa("kernel dispatch", status))
        return KERNEL_FINISHED;
    if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES)
        fail("%s; a smaller --stack or --heap leaves more room", failure());
    return is_fault(status) ? KERNEL_FAULTED : KERNEL_FAILED;
}

bool queue_has_failed(void) {
    return memory_faulted || queue_error;
}

enum kernel_result dispatch_and_wait(const struct dispatch *dispatch) {
    write_arguments(dispatch);
    hsa.hsa_signal_store_screlease(completion, 1);
    submit(dispatch);
    while (!queue_has_failed()) // a wait may end early
        if (hsa.hsa_signal_wait_scacquire(completion, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                          HSA_WAIT_STATE_BLOCKED) < 1)
            break;
    return how_it_ended();
}
