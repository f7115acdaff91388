// What the driver's calls share.
#ifndef SIM_CUDA_DRIVER_H
#define SIM_CUDA_DRIVER_H

#include "loader/sim/core/card.h"
#include "loader/sim/core/returns.h"
#include "loader/sim/cuda/api.h"
#include "loader/sim/ptx/module.h"

#include <stdatomic.h>

#define CUDA_CALL SIM_EXPORT CUresult

enum {
    CUDA_MOST_THREADS = 1024,
    CUDA_MOST_BLOCK_Z = 64,
    CUDA_MOST_GRID_YZ = 65535,
    CUDA_SHARED_BYTES = 48 * 1024,
    CUDA_MOST_STACK_BYTES = 512 * 1024,
};

SimDevice *cuda_create_device(CUdevice ordinal);

typedef struct CudaStream {
    struct CudaStream *next;
    SimStream *work;
    bool follows_default; // it and the default stream wait for each other
} CudaStream;

typedef struct CudaFunction {
    struct CudaFunction *next;
    const PtxFunction *kernel;
    PtxKernelFacts facts;
    uint32_t most_dynamic_shared_bytes;
} CudaFunction;

typedef struct CudaModule {
    struct CudaModule *next;
    PtxModule *code;
    CudaFunction *functions; // those looked up so far
} CudaModule;

// Each context has a simulated device to itself. Records are reused but never freed.
typedef struct CudaContext {
    struct CudaContext *next;
    CUdevice ordinal;
    bool is_primary;
    atomic_uint references;
    SimDevice *device;
    CudaStream default_stream; // heads the list of streams
    CudaModule *modules;
    uint32_t stack_limit;
    size_t printf_buffer_bytes;
    PtxHeap heap;
} CudaContext;

// Guards the lists above. It is never held while waiting for a kernel.
void cuda_lock(void);
void cuda_unlock(void);

// Every call begins with the first of these that gives it what it needs.
CUresult cuda_begin(void);
CUresult cuda_begin_with_device(CUdevice ordinal);
CUresult cuda_begin_in_context(CudaContext **context);

// The same for a call that a real driver may hold until running kernels end.
CUresult cuda_begin_when_idle(const char *call, CudaContext **context);

CUresult cuda_check_initialised(void);
CUresult cuda_current_context(CudaContext **context);
CUresult cuda_wait_until_idle(const char *call, CudaContext *context);
CUresult cuda_fault_of(const CudaContext *context);
CUresult cuda_set_stack_limit(CudaContext *context, size_t bytes);

// Finds the stream, and puts what is queued next after the streams that it must follow.
CUresult cuda_begin_in_stream(CUstream handle, CudaContext **context, SimStream **work);
void cuda_destroy_streams(CudaContext *context);

void cuda_unload_modules(CudaContext *context);
CUresult cuda_check_function(const CudaContext *context, CUfunction function);

// event.c: a point in a stream's work, freed with its last reference.
typedef struct CudaMark CudaMark;
CudaMark *cuda_mark(SimStream *stream);
void cuda_hold_until(SimStream *stream, CudaMark *mark);
void cuda_drop_mark(CudaMark *mark);

#endif
