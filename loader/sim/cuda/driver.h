// What the driver's calls share.
#ifndef LOADER_SIM_CUDA_DRIVER_H
#define LOADER_SIM_CUDA_DRIVER_H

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

struct sim_device *cuda_create_device(CUdevice ordinal);

struct cuda_stream {
    struct cuda_stream *next;
    struct sim_stream *work;
    bool follows_default; // it and the default stream wait for each other
};

struct cuda_function {
    struct cuda_function *next;
    struct cuda_module *module;
    const struct ptx_function *kernel;
    struct ptx_kernel_facts facts;
    uint32_t most_dynamic_shared_bytes;
};

struct cuda_module {
    struct cuda_module *next;
    struct ptx_module *code;
    struct cuda_function *functions; // those looked up so far
};

// Each context has a simulated device to itself. Records are reused but never freed.
struct cuda_context {
    struct cuda_context *next;
    CUdevice ordinal;
    bool is_primary;
    atomic_uint references;
    struct sim_device *device;
    struct cuda_stream default_stream; // heads the list of streams
    struct cuda_module *modules;
    uint32_t stack_limit;
    size_t printf_buffer_bytes;
    struct ptx_heap heap;
};

// Guards the lists above. It is never held while waiting for a kernel.
void cuda_lock(void);
void cuda_unlock(void);

// Every call begins with the first of these that gives it what it needs.
CUresult cuda_begin(void);
CUresult cuda_begin_with_device(CUdevice ordinal);
CUresult cuda_begin_in_context(struct cuda_context **context);

// The same for a call that a real driver may hold until running kernels end.
CUresult cuda_begin_when_idle(const char *call, struct cuda_context **context);

CUresult cuda_check_initialised(void);
CUresult cuda_current_context(struct cuda_context **context);
CUresult cuda_wait_until_idle(const char *call, struct cuda_context *context);
CUresult cuda_fault_of(const struct cuda_context *context);
CUresult cuda_set_stack_limit(struct cuda_context *context, size_t bytes);

// Finds the stream, and puts what is queued next after the streams that it must follow.
CUresult cuda_begin_in_stream(CUstream handle, struct cuda_context **context,
                              struct sim_stream **work);
void cuda_destroy_streams(struct cuda_context *context);

void cuda_unload_modules(struct cuda_context *context);
CUresult cuda_check_function(const struct cuda_context *context, CUfunction function);

// event.c: a point in a stream's work, freed with its last reference.
struct cuda_mark;
struct cuda_mark *cuda_mark(struct sim_stream *stream);
void cuda_hold_until(struct sim_stream *stream, struct cuda_mark *mark);
void cuda_drop_mark(struct cuda_mark *mark);

#endif
