// Starting the driver, its errors, and what its devices are like.
#include "loader/sim/cuda/driver.h"

#include <limits.h>
#include <pthread.h>

enum { DRIVER_VERSION = 13000 };

// Whatever the card, few processors run, so that the resident warps fit in a cache.
enum { PROCESSORS = 4, THREADS_PER_PROCESSOR = 2048, BLOCKS_PER_PROCESSOR = 32 };

static atomic_bool initialised;
static unsigned device_count, device_numbers[SIM_MAX_DEVICES];

static uint64_t watchdog_ms(CUdevice ordinal) {
    return device_numbers[ordinal] == 0 ? sim_config.watchdog_ms : 0;
}

struct sim_device *cuda_create_device(CUdevice ordinal) {
    const struct sim_card *card = sim_nvidia_card();
    struct sim_device *device = sim_device_create(&(struct sim_device_model){
        .memory_bytes = sim_card_memory(card),
        .processors = PROCESSORS,
        .threads_per_processor = THREADS_PER_PROCESSOR,
        .blocks_per_processor = BLOCKS_PER_PROCESSOR,
        .watchdog_ms = watchdog_ms(ordinal),
    });
    sim_reserve(device, (int64_t)card->nvidia.context_mib << 20);
    return device;
}

CUresult cuda_check_initialised(void) {
    return initialised ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuda_begin(void) {
    return sim_call_must_fail() ? CUDA_ERROR_UNKNOWN : cuda_check_initialised();
}

CUresult cuda_begin_with_device(CUdevice ordinal) {
    RETURN_IF_ERROR(cuda_begin());
    return (unsigned)ordinal < device_count ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

static void find_devices(void) {
    device_count = sim_visible_devices("CUDA_VISIBLE_DEVICES", device_numbers);
}

CUDA_CALL cuInit(unsigned flags) {
    RETURN_UNLESS(sim_configure() && !flags, CUDA_ERROR_INVALID_VALUE);
    if (sim_call_must_fail())
        return CUDA_ERROR_UNKNOWN;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_devices);
    initialised = device_count && (!sim_config.card || sim_config.card->vendor == SIM_NVIDIA);
    return initialised ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUDA_CALL cuDriverGetVersion(int *version) {
    RETURN_UNLESS(version, CUDA_ERROR_INVALID_VALUE);
    *version = DRIVER_VERSION;
    return CUDA_SUCCESS;
}

static CUresult describe(CUresult result, bool by_name, const char **description) {
#define ROW(name, number, text) {CUDA_##name, "CUDA_" #name, text},
    static const struct {
        CUresult result;
        const char *name, *text;
    } rows[] = {CUDA_RESULTS(ROW)};
    RETURN_UNLESS(description, CUDA_ERROR_INVALID_VALUE);
    *description = NULL;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].result == result)
            *description = by_name ? rows[i].name : rows[i].text;
    return *description ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUDA_CALL cuGetErrorName(CUresult result, const char **name) {
    return describe(result, true, name);
}

CUDA_CALL cuGetErrorString(CUresult result, const char **text) {
    return describe(result, false, text);
}

CUDA_CALL cuDeviceGetCount(int *count) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_UNLESS(count, CUDA_ERROR_INVALID_VALUE);
    *count = (int)device_count;
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGet(CUdevice *device, int ordinal) {
    RETURN_IF_ERROR(cuda_begin_with_device(ordinal));
    RETURN_UNLESS(device, CUDA_ERROR_INVALID_VALUE);
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGetName(char *name, int size, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    RETURN_UNLESS(name && size > 0, CUDA_ERROR_INVALID_VALUE);
    const struct sim_card *card = sim_nvidia_card();
    if (card->name)
        snprintf(name, (size_t)size, "simulated %s (%s)", card->name, card->product);
    else
        snprintf(name, (size_t)size, "lanec PTX simulator");
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    RETURN_UNLESS(uuid, CUDA_ERROR_INVALID_VALUE);
    *uuid = (CUuuid){{'s', 'i', 'm', (char)device_numbers[device]}};
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    RETURN_UNLESS(bytes, CUDA_ERROR_INVALID_VALUE);
    *bytes = sim_card_memory(sim_nvidia_card());
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGetAttribute(int *value, int attribute, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    const struct sim_card *card = sim_nvidia_card();
    uint32_t registers = card->register_files * card->registers * PTX_WARP_SIZE;
    // Each row names its CU_DEVICE_ATTRIBUTE_.
    const struct {
        int attribute;
        uint32_t value;
    } attributes[] = {
        {1, CUDA_MOST_THREADS},                   // MAX_THREADS_PER_BLOCK
        {2, CUDA_MOST_THREADS},                   // MAX_BLOCK_DIM_X
        {3, CUDA_MOST_THREADS},                   // MAX_BLOCK_DIM_Y
        {4, CUDA_MOST_BLOCK_Z},                   // MAX_BLOCK_DIM_Z
        {5, INT_MAX},                             // MAX_GRID_DIM_X
        {6, CUDA_MOST_GRID_YZ},                   // MAX_GRID_DIM_Y
        {7, CUDA_MOST_GRID_YZ},                   // MAX_GRID_DIM_Z
        {8, CUDA_SHARED_BYTES},                   // MAX_SHARED_MEMORY_PER_BLOCK
        {9, 65536},                               // TOTAL_CONSTANT_MEMORY
        {10, PTX_WARP_SIZE},                      // WARP_SIZE
        {12, registers},                          // MAX_REGISTERS_PER_BLOCK
        {13, 1000000},                            // CLOCK_RATE
        {16, card->units},                        // MULTIPROCESSOR_COUNT
        {17, watchdog_ms(device) != 0},           // KERNEL_EXEC_TIMEOUT
        {18, false},                              // INTEGRATED
        {19, true},                               // CAN_MAP_HOST_MEMORY
        {20, 0},                                  // COMPUTE_MODE
        {31, true},                               // CONCURRENT_KERNELS
        {39, card->threads_per_unit},             // MAX_THREADS_PER_MULTIPROCESSOR
        {40, 1},                                  // ASYNC_ENGINE_COUNT
        {41, true},                               // UNIFIED_ADDRESSING
        {75, sim_capability(card) / 10},          // COMPUTE_CAPABILITY_MAJOR
        {76, sim_capability(card) % 10},          // COMPUTE_CAPABILITY_MINOR
        {81, card->shared_kib << 10},             // MAX_SHARED_MEMORY_PER_MULTIPROCESSOR
        {82, registers},                          // MAX_REGISTERS_PER_MULTIPROCESSOR
        {83, false},                              // MANAGED_MEMORY
        {86, false},                              // HOST_NATIVE_ATOMIC_SUPPORTED
        {88, false},                              // PAGEABLE_MEMORY_ACCESS
        {95, false},                              // COOPERATIVE_LAUNCH
        {97, card->nvidia.most_shared_kib << 10}, // MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
        {106, card->blocks_per_unit},             // MAX_BLOCKS_PER_MULTIPROCESSOR
        {133, false},                             // MPS_ENABLED
    };
    for (size_t i = 0; value && i < sizeof attributes / sizeof *attributes; i++) {
        if (attributes[i].attribute == attribute) {
            *value = (int)attributes[i].value;
            return CUDA_SUCCESS;
        }
    }
    return CUDA_ERROR_INVALID_VALUE;
}
