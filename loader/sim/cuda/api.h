// The CUDA Driver API's types and numbers, as far as the simulator has them.
#ifndef LOADER_SIM_CUDA_API_H
#define LOADER_SIM_CUDA_API_H

#include <stddef.h>
#include <stdint.h>

#define CUDA_RESULTS(X)                                                                            \
    X(SUCCESS, 0, "no error")                                                                      \
    X(ERROR_INVALID_VALUE, 1, "invalid argument")                                                  \
    X(ERROR_OUT_OF_MEMORY, 2, "out of memory")                                                     \
    X(ERROR_NOT_INITIALIZED, 3, "the driver is not initialised")                                   \
    X(ERROR_NO_DEVICE, 100, "no CUDA device")                                                      \
    X(ERROR_INVALID_DEVICE, 101, "no such device")                                                 \
    X(ERROR_INVALID_IMAGE, 200, "not a device image")                                              \
    X(ERROR_INVALID_CONTEXT, 201, "no valid context is current")                                   \
    X(ERROR_NO_BINARY_FOR_GPU, 209, "the image has no code that this device can run")              \
    X(ERROR_UNSUPPORTED_LIMIT, 215, "this device has no such limit")                               \
    X(ERROR_INVALID_PTX, 218, "the PTX did not compile")                                           \
    X(ERROR_UNSUPPORTED_PTX_VERSION, 222, "the PTX is of a newer version")                         \
    X(ERROR_FILE_NOT_FOUND, 301, "file not found")                                                 \
    X(ERROR_INVALID_HANDLE, 400, "invalid handle")                                                 \
    X(ERROR_NOT_FOUND, 500, "no such symbol")                                                      \
    X(ERROR_NOT_READY, 600, "the work has not finished")                                           \
    X(ERROR_ILLEGAL_ADDRESS, 700, "a kernel accessed memory illegally")                            \
    X(ERROR_LAUNCH_OUT_OF_RESOURCES, 701, "the launch needs more than the device has")             \
    X(ERROR_LAUNCH_TIMEOUT, 702, "a kernel deadlocked and was stopped")                            \
    X(ERROR_CONTEXT_IS_DESTROYED, 709, "the context has been destroyed")                           \
    X(ERROR_ASSERT, 710, "a kernel's assertion failed")                                            \
    X(ERROR_HOST_MEMORY_ALREADY_REGISTERED, 712, "the memory is already registered")               \
    X(ERROR_HOST_MEMORY_NOT_REGISTERED, 713, "the memory is not registered")                       \
    X(ERROR_HARDWARE_STACK_ERROR, 714, "a kernel overflowed its stack")                            \
    X(ERROR_ILLEGAL_INSTRUCTION, 715, "a kernel ran an illegal instruction")                       \
    X(ERROR_MISALIGNED_ADDRESS, 716, "a kernel used a misaligned address")                         \
    X(ERROR_INVALID_ADDRESS_SPACE, 717, "a kernel used an operation on the wrong kind of memory")  \
    X(ERROR_INVALID_PC, 718, "a kernel jumped to where there is no code")                          \
    X(ERROR_LAUNCH_FAILED, 719, "a kernel trapped")                                                \
    X(ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720, "too many blocks to run at once")                   \
    X(ERROR_NOT_PERMITTED, 800, "the call would deadlock on a GPU")                                \
    X(ERROR_UNKNOWN, 999, "unknown error")

#define CUDA_ENUMERATOR(name, number, text) CUDA_##name = (number),
typedef enum { CUDA_RESULTS(CUDA_ENUMERATOR) } CUresult;

typedef int CUdevice;
typedef uint64_t CUdeviceptr;
struct CUuuid_st {
    char bytes[16];
};
typedef struct CUuuid_st CUuuid;
typedef struct cuda_context *CUcontext;
typedef struct cuda_module *CUmodule;
typedef struct cuda_function *CUfunction;
typedef struct cuda_stream *CUstream;
typedef struct cuda_event *CUevent;

#endif
