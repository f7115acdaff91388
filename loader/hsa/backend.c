// AMD GPUs, through the HSA runtime.
#include "loader/elf.h"
#include "loader/failure.h"
#include "loader/hsa/copy.h"
#include "loader/hsa/dispatch.h"
#include "loader/hsa/limits.h"
#include "loader/hsa/memory.h"
#include "loader/hsa/targets.h"

#include <errno.h>
#include <inttypes.h>
#include <lanec/image.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct gpu gpu;
static struct lanec_device memory;
static struct dispatcher dispatcher;
static hsa_executable_t executable;
static struct loaded_kernel {
    struct kernel_descriptor descriptor;
    uint64_t object;
} kernels[KERNEL_COUNT];
static uint32_t stack_size;
static void *room_for_scratch;

// The runtime says only that it lacks resources when it cannot open the kernel driver.
static bool initialise(void) {
    hsa_status_t status = hsa.hsa_init();
    if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES && access("/dev/kfd", R_OK | W_OK))
        return fail("hsa_init: HSA_STATUS_ERROR_OUT_OF_RESOURCES; /dev/kfd: %s", strerror(errno));
    return check_hsa("hsa_init", status);
}

static bool start(const char *library, uint32_t *device_count) {
    return open_hsa(library) && initialise() && list_agents(device_count);
}

// A dispatch packet counts threads, not blocks, in 32 bits.
static bool fits_packet(const struct grid *grid) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if ((uint64_t)grid->blocks[axis] * grid->threads[axis] > UINT32_MAX)
            return fail("too many blocks: AMD GPUs run at most %" PRIu32 " threads along an axis",
                        UINT32_MAX);
    return true;
}

static bool load_executable(const struct image *image) {
    hsa_code_object_reader_t reader;
    return (CALL_HSA(hsa_code_object_reader_create_from_memory, image->bytes, image->size,
                     &reader) &&
            CALL_HSA(hsa_executable_create_alt, HSA_PROFILE_FULL,
                     HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &executable) &&
            CALL_HSA(hsa_executable_load_agent_code_object, executable, gpu.agent, reader, NULL,
                     NULL) &&
            CALL_HSA(hsa_executable_freeze, executable, NULL)) ||
           fail("%s: %s", image->path, failure());
}

static bool find_kernels(const struct image *image, struct load_info *info) {
    static const char *const names[] = KERNEL_NAMES;
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        struct loaded_kernel *loaded = &kernels[kernel];
        char symbol[16];
        snprintf(symbol, sizeof symbol, "%s.kd", names[kernel]);
        if (!elf_read_symbol(image, symbol, &loaded->descriptor, sizeof loaded->descriptor))
            return fail(NO_KERNEL_FORMAT, image->path, names[kernel]);
        if (!get_symbol_info(&gpu, executable, symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT,
                             &loaded->object))
            return false;
        if (loaded->descriptor.private_segment_size > info->least_stack)
            info->least_stack = loaded->descriptor.private_segment_size;
        info->stack_is_fixed &= !loaded->descriptor.has_dynamic_stack;
    }
    return true;
}

// An image that was linked without the start-up files has none.
static bool find_trial_kernel(const struct image *image, struct dispatch *trial) {
    struct kernel_descriptor descriptor;
    if (!elf_read_symbol(image, LANEC_TRIAL_KERNEL ".kd", &descriptor, sizeof descriptor))
        return true;
    trial->group_segment_size = descriptor.group_segment_size;
    trial->private_segment_size = descriptor.private_segment_size;
    return get_symbol_info(&gpu, executable, LANEC_TRIAL_KERNEL ".kd",
                           HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &trial->kernel_object);
}

static uint64_t stack_of(const struct kernel_descriptor *kernel, uint64_t offered) {
    return kernel->has_dynamic_stack ? offered : kernel->private_segment_size;
}

// One kernel's scratch is given back before the next takes its own.
static struct stack_cost cost_of_stack(const struct grid *grid, uint64_t stack) {
    struct stack_cost most = {0};
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const struct kernel_descriptor *descriptor = &kernels[kernel].descriptor;
        struct stack_cost cost = scratch_cost(&gpu, kernel == KERNEL_START ? grid : &ONE_THREAD,
                                              lanes_of(descriptor), stack_of(descriptor, stack));
        most = (struct stack_cost){larger(most.full, cost.full), larger(most.least, cost.least)};
    }
    return most;
}

static bool find_variable(const char *name, void **address) {
    hsa_executable_symbol_t symbol;
    hsa_status_t status =
        hsa.hsa_executable_get_symbol_by_name(executable, name, &gpu.agent, &symbol);
    *address = NULL;
    return status == HSA_STATUS_ERROR_INVALID_SYMBOL_NAME ||
           (check_hsa("hsa_executable_get_symbol_by_name", status) &&
            CALL_HSA(hsa_executable_symbol_get_info, symbol,
                     HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, (void *)address));
}

static bool set_clock(void) {
    if (!gpu.clock_hertz)
        return true;
    uint64_t tick = LANEC_TICK_LENGTH_AT(gpu.clock_hertz);
    void *address;
    return find_variable(LANEC_TICK_LENGTH, &address) &&
           (!address || CALL_HSA(hsa_memory_copy, address, &tick, sizeof tick));
}

static bool load(uint32_t index, const struct image *image, const struct grid *grid,
                 struct load_info *info) {
    *info = (struct load_info){
        .runs_beside_others = true, .stack_is_fixed = true, .cost_of_stack = cost_of_stack};
    struct dispatch trial = {0};
    if (!fits_packet(grid) || !find_gpu(index, &gpu) || !load_executable(image) ||
        !find_kernels(image, info) || !find_trial_kernel(image, &trial) || !set_clock() ||
        !create_dispatcher(&gpu, &dispatcher) || !watch_memory_faults(&dispatcher) ||
        !reach_gpu(&gpu, &memory) || !get_free_memory(&gpu, &info->free_memory))
        return false;
    set_copy_gpu(&gpu, &dispatcher, trial);
    info->module = (void *)executable.handle;
    const struct kernel_descriptor *start = &kernels[KERNEL_START].descriptor;
    info->lanes = lanes_of(start);
    info->most_threads = most_threads_of(&gpu, start);
    info->most_stack = most_stack_of(start);
    info->most_for_stacks = most_scratch(&gpu);
    return true;
}

// Waves that never end keep their places. A desktop that finds none freezes, until the kernel
// driver resets the GPU.
static bool count_resident_blocks(uint32_t threads, uint32_t *blocks) {
    *blocks = resident_blocks_of(&gpu, &kernels[KERNEL_START].descriptor, threads);
    if (gpu.drives_display)
        *blocks -= *blocks / DISPLAY_SHARE;
    return true;
}

static bool vacate_room_for_scratch(void) {
    void *room = room_for_scratch;
    room_for_scratch = NULL;
    return !room || CALL_HSA(hsa_amd_memory_pool_free, room);
}

// The runtime takes scratch only at a dispatch, when it is too late to choose a smaller heap. Until
// then an allocation holds its place.
static bool find_usage(enum kernel kernel, struct kernel_usage *usage) {
    const struct kernel_descriptor *descriptor = &kernels[kernel].descriptor;
    *usage = (struct kernel_usage){registers_of(&gpu, descriptor), descriptor->private_segment_size,
                                   descriptor->group_segment_size};
    return true;
}

static bool set_stack(uint64_t each, uint64_t all) {
    stack_size = (uint32_t)each;
    void *room = NULL;
    if (!vacate_room_for_scratch() ||
        (all && !CALL_HSA(hsa_amd_memory_pool_allocate, gpu.device_pool, all, 0, &room)))
        return false;
    room_for_scratch = room;
    return true;
}

static enum kernel_result run(enum kernel kernel, const struct grid *grid,
                              struct main_arguments *arguments) {
    const struct kernel_descriptor *descriptor = &kernels[kernel].descriptor;
    if (!vacate_room_for_scratch())
        return KERNEL_FAILED;
    return dispatch_and_wait(&dispatcher,
                             &(struct dispatch){
                                 .kernel_object = kernels[kernel].object,
                                 .group_segment_size = descriptor->group_segment_size,
                                 .private_segment_size = (uint32_t)stack_of(descriptor, stack_size),
                                 .grid = grid,
                                 .arguments = arguments,
                                 .argument_size = kernel == KERNEL_END ? 0 : sizeof *arguments,
                             });
}

const struct backend hsa_backend = {
    .vendor = "AMD",
    .library = "libhsa-runtime64.so.1",
    .device_list = "ROCR_VISIBLE_DEVICES",
    .start = start,
    .describe = describe_gpu,
    .runs = amd_gpu_runs,
    .load = load,
    .find_variable = find_variable,
    .count_resident_blocks = count_resident_blocks,
    .find_usage = find_usage,
    .set_stack = set_stack,
    .memory = &memory,
    .copier = &hsa_copier,
    .run = run,
};
