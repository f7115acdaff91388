// Starting the driver, its errors, and what its devices are like.
#include "loader/sim/cuda/driver.h"

#include <limits.h>

enum {
    DRIVER_VERSION = 13000,
    PROCESSORS = 4,
    THREADS_PER_PROCESSOR = 2048,
    BLOCKS_PER_PROCESSOR = 32
};

// Each processor is like an H100's, but there are few, so that the resident warps fit in a cache.
const SimDeviceModel cuda_device_model = {
    .memory_bytes = UINT64_C(16) << 30,
    .processors = PROCESSORS,
    .threads_per_processor = THREADS_PER_PROCESSOR,
    .blocks_per_processor = BLOCKS_PER_PROCESSOR,
};

static atomic_bool initialised;

CUresult cuda_check_initialised(void) {
    return initialised ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuda_begin(void) {
    return sim_call_must_fail() ? CUDA_ERROR_UNKNOWN : cuda_check_initialised();
}

CUresult cuda_begin_with_device(CUdevice ordinal) {
    CUDA_TRY(cuda_begin());
    return (uint64_t)ordinal < sim_config.device_count ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUDA_CALL cuInit(unsigned flags) {
    CUDA_REQUIRE(sim_configure() && !flags);
    if (sim_call_must_fail())
        return CUDA_ERROR_UNKNOWN;
    initialised = sim_config.device_count;
    return initialised ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUDA_CALL cuDriverGetVersion(int *version) {
    CUDA_REQUIRE(version);
    *version = DRIVER_VERSION;
    return CUDA_SUCCESS;
}

static CUresult describe(CUresult result, bool by_name, const char **description) {
#define ROW(name, number, text) {CUDA_##name, "CUDA_" #name, text},
    static const struct {
        CUresult result;
        const char *name, *text;
    } rows[] = {CUDA_RESULTS(ROW)};
    CUDA_REQUIRE(description);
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
    CUDA_TRY(cuda_begin());
    CUDA_REQUIRE(count);
    *count = (int)sim_config.device_count;
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGet(CUdevice *device, int ordinal) {
    CUDA_TRY(cuda_begin_with_device(ordinal));
    CUDA_REQUIRE(device);
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceGetName(char *name, int size, CUdevice device) {
    CUDA_TRY(cuda_begin_with_device(device));
    CUDA_REQUIRE(name && size > 0);
    snprintf(name, (size_t)size, "lanec PTX simulator");
    return CUDA_SUCCESS;
}

CUDA_CALL cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) {
    CUDA_TRY(cuda_begin_with_device(device));
    CUDA_REQUIRE(bytes);
    *bytes = cuda_device_model.memory_bytes;
    return CUDA_SUCCESS;
}

// Each row names its CU_DEVICE_ATTRIBUTE_.
static const struct {
    int attribute, value;
} attributes[] = {
    {1, CUDA_MOST_THREADS},       // MAX_THREADS_PER_BLOCK
    {2, CUDA_MOST_THREADS},       // MAX_BLOCK_DIM_X
    {3, CUDA_MOST_THREADS},       // MAX_BLOCK_DIM_Y
    {4, CUDA_MOST_BLOCK_Z},       // MAX_BLOCK_DIM_Z
    {5, INT_MAX},                 // MAX_GRID_DIM_X
    {6, CUDA_MOST_GRID_YZ},       // MAX_GRID_DIM_Y
    {7, CUDA_MOST_GRID_YZ},       // MAX_GRID_DIM_Z
    {8, CUDA_SHARED_BYTES},       // MAX_SHARED_MEMORY_PER_BLOCK
    {9, 65536},                   // TOTAL_CONSTANT_MEMORY
    {10, PTX_WARP_SIZE},          // WARP_SIZE
    {12, 65536},                  // MAX_REGISTERS_PER_BLOCK
    {13, 1000000},                // CLOCK_RATE
    {16, PROCESSORS},             // MULTIPROCESSOR_COUNT
    {17, false},                  // KERNEL_EXEC_TIMEOUT
    {18, false},                  // INTEGRATED
    {19, true},                   // CAN_MAP_HOST_MEMORY
    {20, 0},                      // COMPUTE_MODE
    {31, true},                   // CONCURRENT_KERNELS
    {39, THREADS_PER_PROCESSOR},  // MAX_THREADS_PER_MULTIPROCESSOR
    {40, 1},                      // ASYNC_ENGINE_COUNT
    {41, true},                   // UNIFIED_ADDRESSING
    {75, PTX_NEWEST_TARGET / 10}, // COMPUTE_CAPABILITY_MAJOR
    {76, PTX_NEWEST_TARGET % 10}, // COMPUTE_CAPABILITY_MINOR
    {82, 65536},                  // MAX_REGISTERS_PER_MULTIPROCESSOR
    {83, false},                  // MANAGED_MEMORY
    {86, false},                  // HOST_NATIVE_ATOMIC_SUPPORTED
    {88, false},                  // PAGEABLE_MEMORY_ACCESS
    {95, false},                  // COOPERATIVE_LAUNCH
    {97, CUDA_MOST_SHARED_BYTES}, // MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
    {106, BLOCKS_PER_PROCESSOR},  // MAX_BLOCKS_PER_MULTIPROCESSOR
};

CUDA_CALL cuDeviceGetAttribute(int *value, int attribute, CUdevice device) {
    CUDA_TRY(cuda_begin_with_device(device));
    for (size_t i = 0; value && i < sizeof attributes / sizeof *attributes; i++) {
        if (attributes[i].attribute == attribute) {
            *value = attributes[i].value;
            return CUDA_SUCCESS;
        }
    }
    return CUDA_ERROR_INVALID_VALUE;
}
