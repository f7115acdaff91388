// Kernels' attributes and launches.
#include "loader/sim/cuda/driver.h"

#include <stdlib.h>
#include <string.h>

// CU_FUNC_ATTRIBUTE_
enum {
    MAX_THREADS_PER_BLOCK,
    SHARED_SIZE_BYTES,
    LOCAL_SIZE_BYTES = 3,
    NUM_REGS,
    PTX_VERSION,
    BINARY_VERSION,
    MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
};

// CU_LAUNCH_PARAM_
enum { END, BUFFER_POINTER, BUFFER_SIZE };

static uint32_t most_threads(const struct cuda_function *function) {
    uint32_t own = function->facts.most_threads;
    return own && own < CUDA_MOST_THREADS ? own : CUDA_MOST_THREADS;
}

static CUresult begin_with_function(CUfunction function) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    return cuda_check_function(context, function);
}

CUDA_CALL cuFuncGetAttribute(int *value, int attribute, CUfunction function) {
    RETURN_IF_ERROR(begin_with_function(function));
    const struct ptx_kernel_facts *facts = &function->facts;
    const uint32_t values[][2] = {
        {MAX_THREADS_PER_BLOCK, most_threads(function)},
        {SHARED_SIZE_BYTES, facts->shared_bytes},
        {LOCAL_SIZE_BYTES, facts->stack_bytes},
        {NUM_REGS,
         facts->registers < 64 ? facts->registers : 64}, // as many as a full block can have
        {PTX_VERSION, facts->target},
        {BINARY_VERSION, sim_capability(sim_nvidia_card())},
        {MAX_DYNAMIC_SHARED_SIZE_BYTES, function->most_dynamic_shared_bytes},
    };
    for (size_t i = 0; value && i < sizeof values / sizeof *values; i++) {
        if (values[i][0] == (uint32_t)attribute) {
            *value = (int)values[i][1];
            return CUDA_SUCCESS;
        }
    }
    return CUDA_ERROR_INVALID_VALUE;
}

CUDA_CALL cuFuncSetAttribute(CUfunction function, int attribute, int value) {
    RETURN_IF_ERROR(begin_with_function(function));
    RETURN_UNLESS(attribute == MAX_DYNAMIC_SHARED_SIZE_BYTES && value >= 0,
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS((uint64_t)value + function->facts.shared_bytes <=
                      sim_nvidia_card()->nvidia.most_shared_kib << 10,
                  CUDA_ERROR_INVALID_VALUE);
    function->most_dynamic_shared_bytes = (uint32_t)value;
    return CUDA_SUCCESS;
}

static CUresult check_shape(const struct cuda_function *function, const struct sim_launch *launch) {
    const uint32_t *grid = launch->grid_size, *block = launch->block_size;
    const uint32_t *required = function->facts.required_block;
    RETURN_UNLESS(grid[0] && grid[1] && grid[2] && block[0] && block[1] && block[2],
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(grid[0] <= INT32_MAX && grid[1] <= CUDA_MOST_GRID_YZ &&
                      grid[2] <= CUDA_MOST_GRID_YZ,
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(block[0] <= CUDA_MOST_THREADS && block[1] <= CUDA_MOST_THREADS &&
                      block[2] <= CUDA_MOST_BLOCK_Z,
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(block[0] * block[1] * block[2] <= most_threads(function),
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(!required[0] || !memcmp(required, block, sizeof launch->block_size),
                  CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

// Registers may allow fewer still, but only ptxas knows how many a kernel takes.
static uint32_t blocks_in_a_unit(uint32_t threads, uint64_t shared_bytes) {
    const struct sim_card *card = sim_nvidia_card();
    uint32_t warps = (threads + PTX_WARP_SIZE - 1) / PTX_WARP_SIZE;
    uint32_t blocks = card->threads_per_unit / PTX_WARP_SIZE / warps;
    if (blocks > card->blocks_per_unit)
        blocks = card->blocks_per_unit;
    if (blocks * shared_bytes > card->shared_kib << 10)
        blocks = (uint32_t)((card->shared_kib << 10) / shared_bytes);
    return blocks;
}

CUDA_CALL cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                      size_t shared_bytes) {
    RETURN_IF_ERROR(begin_with_function(function));
    RETURN_UNLESS(blocks && threads > 0, CUDA_ERROR_INVALID_VALUE);
    bool can_launch = (uint32_t)threads <= most_threads(function) &&
                      shared_bytes <= function->most_dynamic_shared_bytes;
    *blocks = can_launch ? (int)blocks_in_a_unit((uint32_t)threads,
                                                 function->facts.shared_bytes + shared_bytes)
                         : 0;
    return CUDA_SUCCESS;
}

static CUresult copy_packed_arguments(uint8_t *arguments, uint32_t needed, void **extra) {
    const void *buffer = NULL;
    const size_t *size = NULL;
    for (; (uintptr_t)extra[0] != END; extra += 2) {
        RETURN_UNLESS((uintptr_t)extra[0] <= BUFFER_SIZE, CUDA_ERROR_INVALID_VALUE);
        if ((uintptr_t)extra[0] == BUFFER_POINTER)
            buffer = extra[1];
        else
            size = extra[1];
    }
    RETURN_UNLESS(buffer && size && *size >= needed, CUDA_ERROR_INVALID_VALUE);
    memcpy(arguments, buffer, needed);
    return CUDA_SUCCESS;
}

static CUresult copy_arguments(uint8_t *arguments, const struct ptx_kernel_facts *facts,
                               void **pointers, void **extra) {
    if (!facts->parameter_count)
        return CUDA_SUCCESS;
    RETURN_UNLESS(!pointers != !extra, CUDA_ERROR_INVALID_VALUE);
    if (extra)
        return copy_packed_arguments(arguments, facts->parameter_bytes, extra);
    for (uint32_t i = 0; i < facts->parameter_count; i++) {
        RETURN_UNLESS(pointers[i], CUDA_ERROR_INVALID_VALUE);
        memcpy(arguments + facts->parameters[i].offset, pointers[i], facts->parameters[i].size);
    }
    return CUDA_SUCCESS;
}

// A driver raises the stack limit to what a kernel is known to need, and makes the heap for the
// first kernel that might use it.
static CUresult provide_memory(struct cuda_context *context, const struct cuda_function *function) {
    if (function->facts.stack_bytes > context->stack_limit)
        RETURN_IF_ERROR(cuda_set_stack_limit(context, function->facts.stack_bytes));
    if (!function->facts.uses_heap || context->heap.address)
        return CUDA_SUCCESS;
    context->heap.address = sim_allocate(context->device, SIM_MEMORY_DEVICE, context->heap.size);
    return context->heap.address ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

// `launch` has its sizes, with only the dynamic part of the shared memory.
static CUresult start_launch(CUfunction function, struct sim_launch launch, CUstream stream,
                             void **parameters, void **extra) {
    struct cuda_context *context;
    struct sim_stream *work;
    RETURN_IF_ERROR(cuda_begin_in_stream(stream, &context, &work));
    RETURN_IF_ERROR(cuda_check_function(context, function));
    uint32_t shared_bytes = launch.shared_bytes;
    launch.instruction_set = &ptx_instruction_set;
    launch.lanes_per_warp = PTX_WARP_SIZE;
    launch.shared_bytes += function->facts.shared_bytes;
    RETURN_IF_ERROR(check_shape(function, &launch));
    RETURN_UNLESS(shared_bytes <= function->most_dynamic_shared_bytes, CUDA_ERROR_INVALID_VALUE);
    const uint32_t *grid = launch.grid_size, *block = launch.block_size;
    launch.most_resident_blocks =
        (uint64_t)sim_nvidia_card()->units *
        blocks_in_a_unit(block[0] * block[1] * block[2], launch.shared_bytes);
    RETURN_UNLESS(!launch.runs_all_blocks_at_once ||
                      (uint64_t)grid[0] * grid[1] * grid[2] <= launch.most_resident_blocks,
                  CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);

    struct ptx_launch *kernel = launch.kernel =
        sim_new(1, sizeof *kernel + function->facts.parameter_bytes);
    cuda_lock();
    CUresult result = provide_memory(context, function);
    *kernel = (struct ptx_launch){function->kernel, &context->heap, context->stack_limit,
                                  shared_bytes, sim_nvidia_card()->units};
    if (!result)
        result = copy_arguments(kernel->arguments, &function->facts, parameters, extra);
    if (!result)
        sim_stream_launch(work, &launch);
    cuda_unlock();
    sim_stream_call(work, free, kernel);
    return result;
}

CUDA_CALL cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                         unsigned block_x, unsigned block_y, unsigned block_z,
                         unsigned shared_bytes, CUstream stream, void **parameters, void **extra) {
    struct sim_launch launch = {.grid_size = {grid_x, grid_y, grid_z},
                                .block_size = {block_x, block_y, block_z},
                                .shared_bytes = shared_bytes};
    return start_launch(function, launch, stream, parameters, extra);
}

CUDA_CALL cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                    unsigned grid_z, unsigned block_x, unsigned block_y,
                                    unsigned block_z, unsigned shared_bytes, CUstream stream,
                                    void **parameters) {
    struct sim_launch launch = {.grid_size = {grid_x, grid_y, grid_z},
                                .block_size = {block_x, block_y, block_z},
                                .shared_bytes = shared_bytes,
                                .runs_all_blocks_at_once = true};
    return start_launch(function, launch, stream, parameters, NULL);
}
