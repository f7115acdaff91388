// The part of the CUDA Driver API that the loader uses, so that building needs no CUDA toolkit.
// test/loader checks every line against NVIDIA's cuda.h.
#ifndef LOADER_CUDA_DECLARATIONS_H
#define LOADER_CUDA_DECLARATIONS_H

#include <stddef.h>

typedef unsigned cuda_enum;
typedef unsigned long long cuda_address;
typedef struct CUuuid_st cuda_uuid;
typedef struct CUctx_st *cuda_context;
typedef struct CUmod_st *cuda_module;
typedef struct CUevent_st *cuda_event;
typedef struct CUlinkState_st *cuda_link;
typedef struct CUfunc_st *cuda_function;
typedef struct CUstream_st *cuda_stream;

// Each returns a cuda_enum. Without _v2, a name is that of the old 32-bit call.
#define CUDA_FUNCTIONS(X)                                                                          \
    X(cuInit, unsigned)                                                                            \
    X(cuDriverGetVersion, int *)                                                                   \
    X(cuGetErrorName, cuda_enum, const char **)                                                    \
    X(cuGetErrorString, cuda_enum, const char **)                                                  \
    X(cuDeviceGetCount, int *)                                                                     \
    X(cuDeviceGet, int *, int)                                                                     \
    X(cuDeviceGetName, char *, int, int)                                                           \
    X(cuDeviceGetUuid_v2, cuda_uuid *, int)                                                        \
    X(cuDeviceGetAttribute, int *, cuda_enum, int)                                                 \
    X(cuDeviceTotalMem_v2, size_t *, int)                                                          \
    X(cuDevicePrimaryCtxRetain, cuda_context *, int)                                               \
    X(cuCtxSetCurrent, cuda_context)                                                               \
    X(cuCtxSetLimit, cuda_enum, size_t)                                                            \
    X(cuModuleLoadDataEx, cuda_module *, const void *, unsigned, cuda_enum *, void **)             \
    X(cuLinkCreate_v2, unsigned, cuda_enum *, void **, cuda_link *)                                \
    X(cuLinkAddData_v2, cuda_link, cuda_enum, void *, size_t, const char *, unsigned, cuda_enum *, \
      void **)                                                                                     \
    X(cuLinkComplete, cuda_link, void **, size_t *)                                                \
    X(cuLinkDestroy, cuda_link)                                                                    \
    X(cuModuleGetFunction, cuda_function *, cuda_module, const char *)                             \
    X(cuModuleGetGlobal_v2, cuda_address *, size_t *, cuda_module, const char *)                   \
    X(cuFuncGetAttribute, int *, cuda_enum, cuda_function)                                         \
    X(cuMemGetInfo_v2, size_t *, size_t *)                                                         \
    X(cuMemAlloc_v2, cuda_address *, size_t)                                                       \
    X(cuMemFree_v2, cuda_address)                                                                  \
    X(cuMemHostAlloc, void **, size_t, unsigned)                                                   \
    X(cuMemFreeHost, void *)                                                                       \
    X(cuMemcpyHtoD_v2, cuda_address, const void *, size_t)                                         \
    X(cuMemcpyDtoH_v2, void *, cuda_address, size_t)                                               \
    X(cuMemcpyHtoDAsync_v2, cuda_address, const void *, size_t, cuda_stream)                       \
    X(cuMemcpyDtoHAsync_v2, void *, cuda_address, size_t, cuda_stream)                             \
    X(cuMemGetAddressRange_v2, cuda_address *, size_t *, cuda_address)                             \
    X(cuStreamCreate, cuda_stream *, unsigned)                                                     \
    X(cuEventCreate, cuda_event *, unsigned)                                                       \
    X(cuEventRecord, cuda_event, cuda_stream)                                                      \
    X(cuEventSynchronize, cuda_event)                                                              \
    X(cuLaunchKernel, cuda_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,   \
      unsigned, cuda_stream, void **, void **)                                                     \
    X(cuLaunchCooperativeKernel, cuda_function, unsigned, unsigned, unsigned, unsigned, unsigned,  \
      unsigned, unsigned, cuda_stream, void **)                                                    \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor, int *, cuda_function, int, size_t)              \
    X(cuCtxGetCurrent, cuda_context *)                                                             \
    X(cuCtxGetLimit, size_t *, cuda_enum)                                                          \
    X(cuCtxSynchronize, void)                                                                      \
    X(cuFuncGetModule, cuda_module *, cuda_function)                                               \
    X(cuStreamSynchronize, cuda_stream)                                                            \
    X(cuStreamQuery, cuda_stream)

// The errors with which a running kernel dies.
#define CUDA_FAULTS(X)                                                                             \
    X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)                                                             \
    X(CUDA_ERROR_LAUNCH_TIMEOUT, 702)                                                              \
    X(CUDA_ERROR_ASSERT, 710)                                                                      \
    X(CUDA_ERROR_HARDWARE_STACK_ERROR, 714)                                                        \
    X(CUDA_ERROR_ILLEGAL_INSTRUCTION, 715)                                                         \
    X(CUDA_ERROR_MISALIGNED_ADDRESS, 716)                                                          \
    X(CUDA_ERROR_INVALID_ADDRESS_SPACE, 717)                                                       \
    X(CUDA_ERROR_INVALID_PC, 718)                                                                  \
    X(CUDA_ERROR_LAUNCH_FAILED, 719)

#define CUDA_CONSTANTS(X)                                                                          \
    CUDA_FAULTS(X)                                                                                 \
    X(CUDA_SUCCESS, 0)                                                                             \
    X(CUDA_ERROR_INVALID_VALUE, 1)                                                                 \
    X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                 \
    X(CUDA_ERROR_NOT_FOUND, 500)                                                                   \
    X(CUDA_ERROR_NOT_READY, 600)                                                                   \
    X(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720)                                                \
    X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                                                \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 3)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 4)                                                      \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 6)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 7)                                                       \
    X(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                \
    X(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, 17)                                                 \
    X(CU_DEVICE_ATTRIBUTE_INTEGRATED, 18)                                                          \
    X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 39)                                      \
    X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                            \
    X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                            \
    X(CU_DEVICE_ATTRIBUTE_MPS_ENABLED, 133)                                                        \
    X(CU_EVENT_DISABLE_TIMING, 2)                                                                  \
    X(CU_STREAM_NON_BLOCKING, 1)                                                                   \
    X(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                                                  \
    X(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                                                      \
    X(CU_FUNC_ATTRIBUTE_NUM_REGS, 4)                                                               \
    X(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, 3)                                                       \
    X(CU_JIT_MAX_REGISTERS, 0)                                                                     \
    X(CU_JIT_INPUT_PTX, 1)                                                                         \
    X(CU_JIT_ERROR_LOG_BUFFER, 5)                                                                  \
    X(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                                                       \
    X(CU_LIMIT_STACK_SIZE, 0)                                                                      \
    X(CU_MEMHOSTALLOC_DEVICEMAP, 2)

#endif
