// NVIDIA GPUs, through the CUDA Driver API. Everything here uses the default stream, which orders
// the copies of set-up before the first kernel.
#include "loader/backend.h"

#include "loader/cuda/copy.h"
#include "loader/cuda/driver.h"
#include "loader/cuda/jit.h"
#include "loader/cuda/memory.h"
#include "loader/cuda/stack.h"
#include "loader/failure.h"
#include "loader/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    OLDEST_DRIVER = 11080, // CUDA 11.8, the first to compile PTX 7.8
    OLDEST_CAPABILITY = 75,
    UUID_SIZE = 16,
    MOST_STACK = 508 << 10, // local memory is 512 KiB a thread, of which the driver keeps some
    FIRST_POLL_NANOSECONDS = 20000,
    LONGEST_POLL_NANOSECONDS = 4000000,
};

static cuda_context primary_context;
static cuda_module loaded_module;
static cuda_function kernels[KERNEL_COUNT];

static uint32_t processor_count, resident_threads, has_watchdog;

static bool check_driver_version(void) {
    int version;
    return CUDA_CALL(cuDriverGetVersion, &version) &&
           (version >= OLDEST_DRIVER ||
            fail("the driver is for CUDA %d.%d, and lanec needs release 520 (CUDA 11.8) or later",
                 version / 1000, version % 1000 / 10));
}

static bool start(const char *library, uint32_t *device_count) {
    int count = 0;
    if (!cuda_open(library) || !CUDA_CALL(cuInit, 0) || !check_driver_version() ||
        !CUDA_CALL(cuDeviceGetCount, &count))
        return false;
    *device_count = (uint32_t)count;
    return true;
}

static bool get_attribute(int device, cuda_enum attribute, uint32_t *value) {
    return CUDA_CALL(cuDeviceGetAttribute, (int *)value, attribute, device);
}

static bool count_resident_threads(int device, uint32_t *count) {
    uint32_t processors, each;
    if (!get_attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &processors) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, &each))
        return false;
    *count = processors * each;
    return true;
}

static bool get_largest_grid(int device, struct grid *grid) {
    return get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, &grid->threads[0]) &&
           get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, &grid->threads[1]) &&
           get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, &grid->threads[2]) &&
           get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, &grid->blocks[0]) &&
           get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, &grid->blocks[1]) &&
           get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, &grid->blocks[2]);
}

static bool describe(uint32_t index, struct device_info *info) {
    int device;
    size_t memory;
    uint32_t major, minor, threads, watchdog, integrated;
    char uuid[UUID_SIZE];
    if (!CUDA_CALL(cuDeviceGet, &device, (int)index) ||
        !CUDA_CALL(cuDeviceGetName, info->name, sizeof info->name, device) ||
        !CUDA_CALL(cuDeviceGetUuid_v2, (cuda_uuid *)uuid, device) ||
        !CUDA_CALL(cuDeviceTotalMem_v2, &memory, device) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &major) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &minor) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &info->most_threads) ||
        !get_largest_grid(device, &info->largest) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, &watchdog) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_INTEGRATED, &integrated) ||
        !count_resident_threads(device, &threads))
        return false;
    snprintf(info->gpu, sizeof info->gpu, "sm_%u%u", major, minor);
    info->identity = hash_bytes(EMPTY_HASH, uuid, sizeof uuid);
    info->memory = memory;
    info->resident_warps = threads / WARP_LANES;
    info->drives_display = watchdog;
    info->is_integrated = integrated;
    return true;
}

// 90 for sm_90 and sm_90a: the major version times ten, plus the minor.
static unsigned long capability(const char *gpu) {
    return strtoul(gpu + strcspn(gpu, "0123456789"), NULL, 10);
}

// PTX runs on any later GPU; a cubin only within its major version.
static bool runs(const struct device_info *info, const struct image *image) {
    unsigned long present = capability(info->gpu), needed = capability(image->gpu);
    if (present >= needed && (image->kind == IMAGE_PTX || present / 10 == needed / 10))
        return true;
    if (present < OLDEST_CAPABILITY)
        return fail("the GPU is %s (%s), and lanec needs sm_%d or later", info->gpu, info->name,
                    OLDEST_CAPABILITY);
    return fail("the image is for %s, but the GPU is %s (%s); link with -march=%s", image->gpu,
                info->gpu, info->name, info->gpu);
}

static bool get_kernel_attribute(enum kernel kernel, cuda_enum attribute, uint32_t *value) {
    return CUDA_CALL(cuFuncGetAttribute, (int *)value, attribute, kernels[kernel]);
}

// The lookup also makes a driver that loads lazily load the kernel now.
static bool find_kernels(const struct image *image, struct load_info *info) {
    static const char *const names[] = KERNEL_NAMES;
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        cuda_enum result = cuda.cuModuleGetFunction(&kernels[kernel], loaded_module, names[kernel]);
        if (result == CUDA_ERROR_NOT_FOUND)
            return fail(NO_KERNEL_FORMAT, image->path, names[kernel]);
        uint32_t frames;
        if (!cuda_check("cuModuleGetFunction", result) ||
            !get_kernel_attribute(kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, &frames))
            return false;
        if (frames > info->least_stack)
            info->least_stack = frames;
    }
    return get_kernel_attribute(KERNEL_START, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                                &info->most_threads);
}

// The driver provides for every thread that the GPU could hold, however small the grid is.
static struct stack_cost cost_of_stack(const struct grid *grid, uint64_t stack) {
    (void)grid;
    return (struct stack_cost){stack * resident_threads, stack * resident_threads};
}

// Drivers before CUDA 12.3 do not say.
static bool look_for_mps(int device, bool *is_on) {
    int value = 0;
    cuda_enum result = cuda.cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MPS_ENABLED, device);
    *is_on = value;
    return result == CUDA_ERROR_INVALID_VALUE || cuda_check("cuDeviceGetAttribute", result);
}

static bool load(uint32_t index, const struct image *image, const struct grid *grid,
                 struct load_info *info) {
    *info = (struct load_info){.lanes = WARP_LANES,
                               .most_stack = MOST_STACK,
                               .most_for_stacks = UINT64_MAX,
                               .cost_of_stack = cost_of_stack};
    int device;
    size_t free_memory, total_memory;
    if (!CUDA_CALL(cuDeviceGet, &device, (int)index) ||
        !CUDA_CALL(cuDevicePrimaryCtxRetain, &primary_context, device) ||
        !CUDA_CALL(cuCtxSetCurrent, primary_context) ||
        !cuda_load_module(image, grid, &loaded_module) || !find_kernels(image, info) ||
        !count_resident_threads(device, &resident_threads) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &processor_count) ||
        !get_attribute(device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, &has_watchdog) ||
        !look_for_mps(device, &info->runs_beside_others) ||
        !CUDA_CALL(cuMemGetInfo_v2, &free_memory, &total_memory))
        return false;
    cuda_set_copy_context(primary_context);
    info->module = loaded_module;
    info->free_memory = free_memory;
    return true;
}

static bool find_variable(const char *name, void **address) {
    size_t size;
    cuda_address found = 0;
    cuda_enum result = cuda.cuModuleGetGlobal_v2(&found, &size, loaded_module, name);
    *address = result == CUDA_SUCCESS ? (void *)found : NULL;
    return result == CUDA_ERROR_NOT_FOUND || cuda_check("cuModuleGetGlobal", result);
}

static bool count_resident_blocks(uint32_t threads, uint32_t *blocks) {
    int each = 0;
    bool is_known = CUDA_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, &each,
                              kernels[KERNEL_START], (int)threads, 0);
    *blocks = (uint32_t)each * processor_count;
    return is_known;
}

static bool find_usage(enum kernel kernel, struct kernel_usage *usage) {
    return get_kernel_attribute(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS, &usage->registers) &&
           get_kernel_attribute(kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, &usage->stack_bytes) &&
           get_kernel_attribute(kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, &usage->shared_bytes);
}

static bool set_stack(uint64_t each, uint64_t all) {
    (void)all;
    return CUDA_CALL(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, each);
}

// Each query also flushes queued launches. The pause is an eighth of the time waited so far, so
// a short kernel is not kept waiting and a long one costs no CPU.
static cuda_enum wait_for_kernel(void) {
    long pause = FIRST_POLL_NANOSECONDS;
    cuda_enum result;
    while ((result = cuda.cuStreamQuery(NULL)) == CUDA_ERROR_NOT_READY) {
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
        if (pause < LONGEST_POLL_NANOSECONDS)
            pause += pause / 8;
    }
    return result;
}

static enum kernel_result classify(const char *call, cuda_enum result) {
    if (cuda_check(call, result))
        return KERNEL_FINISHED;
    if (result == CUDA_ERROR_LAUNCH_TIMEOUT && has_watchdog)
        return KERNEL_TOOK_TOO_LONG;
    if (result == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE)
        fail("all blocks of the grid must run at once, but the driver has no room for them, as "
             "under "
             "an MPS limit; ask for fewer with --blocks (%s)",
             failure());
    return cuda_is_fault(result) ? KERNEL_FAULTED : KERNEL_FAILED;
}

static enum kernel_result run(enum kernel kernel, const struct grid *grid,
                              struct main_arguments *arguments) {
    if (!CUDA_CALL(cuCtxSetCurrent, primary_context))
        return KERNEL_FAILED;
    void *parameters[] = {&arguments->argc, &arguments->argv, &arguments->envp};
    const uint32_t *blocks = grid->blocks, *threads = grid->threads;
    cuda_enum result = grid->is_resident
                           ? cuda.cuLaunchCooperativeKernel(kernels[kernel], blocks[0], blocks[1],
                                                            blocks[2], threads[0], threads[1],
                                                            threads[2], 0, NULL, parameters)
                           : cuda.cuLaunchKernel(kernels[kernel], blocks[0], blocks[1], blocks[2],
                                                 threads[0], threads[1], threads[2], 0, NULL,
                                                 kernel == KERNEL_END ? NULL : parameters, NULL);
    if (result != CUDA_SUCCESS) // which may be a fault, if launches are made to block
        return classify(grid->is_resident ? "cuLaunchCooperativeKernel" : "cuLaunchKernel", result);
    return classify("cuStreamQuery", wait_for_kernel());
}

const struct backend cuda_backend = {
    .vendor = "NVIDIA",
    .library = "libcuda.so.1",
    .device_list = "CUDA_VISIBLE_DEVICES",
    .start = start,
    .describe = describe,
    .runs = runs,
    .load = load,
    .find_variable = find_variable,
    .count_resident_blocks = count_resident_blocks,
    .find_usage = find_usage,
    .set_stack = set_stack,
    .set_stack_floor = cuda_set_stack_floor,
    .memory = &cuda_memory,
    .copier = &cuda_copier,
    .run = run,
};
