#include "loader/sim/cuda/driver.h"

#include <pthread.h>

enum { LIMIT_STACK_SIZE, LIMIT_PRINTF_FIFO_SIZE, LIMIT_MALLOC_HEAP_SIZE };
enum { DEFAULT_STACK_BYTES = 1024, DEFAULT_PRINTF_BYTES = 1 << 20, DEFAULT_HEAP_BYTES = 8 << 20 };
enum { DEEPEST_CONTEXT_STACK = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct cuda_context *contexts;

static _Thread_local struct cuda_context
    *context_stack[DEEPEST_CONTEXT_STACK + 1]; // NULL at the bottom
static _Thread_local unsigned context_depth;

void cuda_lock(void) {
    pthread_mutex_lock(&lock);
}

void cuda_unlock(void) {
    pthread_mutex_unlock(&lock);
}

CUresult cuda_fault_of(const struct cuda_context *context) {
    static const CUresult results[] = {
        [SIM_FAULT_NONE] = CUDA_SUCCESS,
        [SIM_FAULT_ADDRESS] = CUDA_ERROR_ILLEGAL_ADDRESS,
        [SIM_FAULT_MISALIGNED] = CUDA_ERROR_MISALIGNED_ADDRESS,
        [SIM_FAULT_ADDRESS_SPACE] = CUDA_ERROR_INVALID_ADDRESS_SPACE,
        [SIM_FAULT_STACK_OVERFLOW] = CUDA_ERROR_HARDWARE_STACK_ERROR,
        [SIM_FAULT_INSTRUCTION] = CUDA_ERROR_ILLEGAL_INSTRUCTION,
        [SIM_FAULT_PROGRAM_COUNTER] = CUDA_ERROR_INVALID_PC,
        [SIM_FAULT_TRAP] = CUDA_ERROR_LAUNCH_FAILED,
        [SIM_FAULT_DEADLOCK] = CUDA_ERROR_LAUNCH_TIMEOUT,
        [SIM_FAULT_ASSERTION] = CUDA_ERROR_ASSERT,
    };
    return results[sim_device_fault(context->device)];
}

CUresult cuda_current_context(struct cuda_context **context) {
    RETURN_IF_ERROR(cuda_check_initialised());
    *context = context_stack[context_depth];
    if (!*context)
        return CUDA_ERROR_INVALID_CONTEXT;
    return (*context)->references ? cuda_fault_of(*context) : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

CUresult cuda_begin_in_context(struct cuda_context **context) {
    RETURN_IF_ERROR(cuda_begin());
    return cuda_current_context(context);
}

static CUresult refuse_unless_idle(const char *call, struct cuda_context *context) {
    if (sim_device_quiesce(context->device))
        return CUDA_SUCCESS;
    sim_report("%s refused: a GPU's driver may wait here for the running kernel, which is waiting "
               "for the host",
               call);
    return CUDA_ERROR_NOT_PERMITTED;
}

CUresult cuda_wait_until_idle(const char *call, struct cuda_context *context) {
    RETURN_IF_ERROR(refuse_unless_idle(call, context));
    return cuda_fault_of(context);
}

CUresult cuda_begin_when_idle(const char *call, struct cuda_context **context) {
    RETURN_IF_ERROR(cuda_begin_in_context(context));
    return cuda_wait_until_idle(call, *context);
}

// As on hardware, every thread that could be resident has its stack set aside.
CUresult cuda_set_stack_limit(struct cuda_context *context, size_t bytes) {
    RETURN_UNLESS(bytes <= CUDA_MOST_STACK_BYTES, CUDA_ERROR_INVALID_VALUE);
    int64_t rounded = ((int64_t)bytes + 15) / 16 * 16;
    int64_t threads = sim_nvidia_card()->units * sim_nvidia_card()->threads_per_unit;
    if (!sim_reserve(context->device, (rounded - context->stack_limit) * threads))
        return CUDA_ERROR_OUT_OF_MEMORY;
    context->stack_limit = (uint32_t)rounded;
    return CUDA_SUCCESS;
}

static void set_defaults(struct cuda_context *context) {
    cuda_set_stack_limit(context, DEFAULT_STACK_BYTES);
    context->printf_buffer_bytes = DEFAULT_PRINTF_BYTES;
    context->heap.size = DEFAULT_HEAP_BYTES;
}

static struct cuda_context *find_or_create(CUdevice ordinal, bool is_primary) {
    struct cuda_context *context = contexts;
    while (context && (context->ordinal != ordinal || context->is_primary != is_primary ||
                       (!is_primary && context->references)))
        context = context->next;
    if (context)
        return context;
    context = sim_new(1, sizeof *context);
    context->ordinal = ordinal;
    context->is_primary = is_primary;
    context->device = cuda_create_device(ordinal);
    context->default_stream.work = sim_stream_create(context->device);
    set_defaults(context);
    context->next = contexts;
    return contexts = context;
}

static struct cuda_context *acquire(CUdevice ordinal, bool is_primary, unsigned references) {
    cuda_lock();
    struct cuda_context *context = find_or_create(ordinal, is_primary);
    context->references += references;
    cuda_unlock();
    return context;
}

static CUresult clear(const char *call, struct cuda_context *context) {
    RETURN_IF_ERROR(refuse_unless_idle(call, context));
    sim_device_reset(context->device);
    cuda_destroy_streams(context);
    cuda_unload_modules(context);
    sim_free_all(context->device);
    ptx_heap_forget(&context->heap);
    set_defaults(context);
    return CUDA_SUCCESS;
}

static CUresult release(const char *call, struct cuda_context *context) {
    if (!context->references)
        return CUDA_ERROR_INVALID_CONTEXT;
    if (context->references == 1)
        RETURN_IF_ERROR(clear(call, context));
    context->references--;
    return CUDA_SUCCESS;
}

static CUresult check_handle(CUcontext handle) {
    cuda_lock();
    const struct cuda_context *context = contexts;
    while (context && context != handle)
        context = context->next;
    cuda_unlock();
    return context ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

static CUresult push(CUcontext context) {
    if (context_depth == DEEPEST_CONTEXT_STACK)
        return CUDA_ERROR_OUT_OF_MEMORY;
    context_stack[++context_depth] = context;
    return CUDA_SUCCESS;
}

CUDA_CALL cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    RETURN_UNLESS(context, CUDA_ERROR_INVALID_VALUE);
    *context = acquire(device, true, 1);
    return CUDA_SUCCESS;
}

CUDA_CALL cuDevicePrimaryCtxRelease_v2(CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    return release("cuDevicePrimaryCtxRelease", acquire(device, true, 0));
}

CUDA_CALL cuDevicePrimaryCtxReset_v2(CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    return clear("cuDevicePrimaryCtxReset", acquire(device, true, 0));
}

// The flags choose how the host waits, which changes nothing here.
CUDA_CALL cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
    RETURN_IF_ERROR(cuda_begin_with_device(device));
    RETURN_UNLESS(context && flags <= UINT8_MAX, CUDA_ERROR_INVALID_VALUE);
    return push(*context = acquire(device, false, 1));
}

CUDA_CALL cuCtxCreate_v4(CUcontext *context, void *const *parameters, unsigned flags,
                         CUdevice device) {
    RETURN_UNLESS(!parameters || !*parameters, CUDA_ERROR_INVALID_VALUE);
    return cuCtxCreate_v2(context, flags, device);
}

CUDA_CALL cuCtxDestroy_v2(CUcontext context) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_handle(context));
    RETURN_UNLESS(!context->is_primary, CUDA_ERROR_INVALID_CONTEXT);
    RETURN_IF_ERROR(release("cuCtxDestroy", context));
    context_depth -= context_stack[context_depth] == context;
    return CUDA_SUCCESS;
}

CUDA_CALL cuCtxSetCurrent(CUcontext context) {
    RETURN_IF_ERROR(cuda_begin());
    if (context)
        RETURN_IF_ERROR(check_handle(context));
    context_depth -= context_depth > 0;
    return context ? push(context) : CUDA_SUCCESS;
}

CUDA_CALL cuCtxGetCurrent(CUcontext *context) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_UNLESS(context, CUDA_ERROR_INVALID_VALUE);
    *context = context_stack[context_depth];
    return CUDA_SUCCESS;
}

CUDA_CALL cuCtxPushCurrent_v2(CUcontext context) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_handle(context));
    return push(context);
}

CUDA_CALL cuCtxPopCurrent_v2(CUcontext *context) {
    RETURN_IF_ERROR(cuda_begin());
    if (!context_depth)
        return CUDA_ERROR_INVALID_CONTEXT;
    if (context)
        *context = context_stack[context_depth];
    context_depth--;
    return CUDA_SUCCESS;
}

CUDA_CALL cuCtxGetDevice(CUdevice *device) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_UNLESS(device, CUDA_ERROR_INVALID_VALUE);
    *device = context->ordinal;
    return CUDA_SUCCESS;
}

CUDA_CALL cuCtxSetLimit(int limit, size_t value) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(__func__, &context));
    if (limit == LIMIT_STACK_SIZE)
        return cuda_set_stack_limit(context, value);
    if (limit == LIMIT_PRINTF_FIFO_SIZE) {
        context->printf_buffer_bytes = value;
        return CUDA_SUCCESS;
    }
    if (limit != LIMIT_MALLOC_HEAP_SIZE)
        return CUDA_ERROR_UNSUPPORTED_LIMIT;
    RETURN_UNLESS(!context->heap.address, CUDA_ERROR_INVALID_VALUE);
    context->heap.size = value;
    return CUDA_SUCCESS;
}

CUDA_CALL cuCtxGetLimit(size_t *value, int limit) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_UNLESS(value, CUDA_ERROR_INVALID_VALUE);
    const size_t values[] = {context->stack_limit, context->printf_buffer_bytes,
                             context->heap.size};
    if ((unsigned)limit > LIMIT_MALLOC_HEAP_SIZE)
        return CUDA_ERROR_UNSUPPORTED_LIMIT;
    *value = values[limit];
    return CUDA_SUCCESS;
}
