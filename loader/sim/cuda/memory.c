#include "loader/sim/cuda/driver.h"

#include <stdlib.h>
#include <string.h>

enum { ALL_HOST_ALLOC_FLAGS = 7, ALL_HOST_REGISTER_FLAGS = 15 };

static bool is_host_range(uint64_t address) {
    struct sim_range range;
    return sim_find_range(address, &range) && range.kind == SIM_MEMORY_HOST;
}

// Whether the driver knows all these bytes, as it must those that a device pointer names.
static bool is_known(CUdeviceptr address, size_t size) {
    struct sim_range range;
    return !size ||
           (sim_find_range(address, &range) && size <= range.address + range.size - address);
}

CUDA_CALL cuMemGetInfo_v2(size_t *free_bytes, size_t *total_bytes) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    if (free_bytes)
        *free_bytes = sim_tell_free_bytes(context->device);
    if (total_bytes)
        *total_bytes = sim_card_memory(sim_nvidia_card());
    return CUDA_SUCCESS;
}

static CUresult allocate(const char *call, enum sim_memory_kind kind, size_t size, void *result) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(call, &context));
    RETURN_UNLESS(result && size, CUDA_ERROR_INVALID_VALUE);
    uint64_t address = sim_allocate(context->device, kind, size);
    memcpy(result, &address, sizeof address);
    return address ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

static CUresult release(const char *call, uint64_t address, bool on_host) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(call, &context));
    RETURN_UNLESS(!address || (is_host_range(address) == on_host && sim_free(address)),
                  CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

CUDA_CALL cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
    return allocate("cuMemAlloc", SIM_MEMORY_DEVICE, size, address);
}

CUDA_CALL cuMemFree_v2(CUdeviceptr address) {
    return release("cuMemFree", address, false);
}

CUDA_CALL cuMemAllocHost_v2(void **memory, size_t size) {
    return allocate("cuMemAllocHost", SIM_MEMORY_HOST, size, memory);
}

CUDA_CALL cuMemHostAlloc(void **memory, size_t size, unsigned flags) {
    RETURN_UNLESS(flags <= ALL_HOST_ALLOC_FLAGS, CUDA_ERROR_INVALID_VALUE);
    return allocate(__func__, SIM_MEMORY_HOST, size, memory);
}

CUDA_CALL cuMemFreeHost(void *memory) {
    return release(__func__, (uintptr_t)memory, true);
}

CUDA_CALL cuMemHostRegister_v2(void *memory, size_t size, unsigned flags) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle("cuMemHostRegister", &context));
    RETURN_UNLESS(memory && size && flags <= ALL_HOST_REGISTER_FLAGS, CUDA_ERROR_INVALID_VALUE);
    return sim_register_host(memory, size) ? CUDA_SUCCESS
                                           : CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
}

CUDA_CALL cuMemHostUnregister(void *memory) {
    CUresult result = release(__func__, (uintptr_t)memory, true);
    return result == CUDA_ERROR_INVALID_VALUE ? CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED : result;
}

CUDA_CALL cuMemHostGetDevicePointer_v2(CUdeviceptr *address, void *memory, unsigned flags) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_UNLESS(address && !flags && is_host_range((uintptr_t)memory), CUDA_ERROR_INVALID_VALUE);
    *address = (uintptr_t)memory;
    return CUDA_SUCCESS;
}

CUDA_CALL cuMemGetAddressRange_v2(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    struct sim_range range;
    if (!sim_find_range(address, &range))
        return CUDA_ERROR_NOT_FOUND;
    if (start)
        *start = range.address;
    if (size)
        *size = range.size;
    return CUDA_SUCCESS;
}

// A copy or, with a pattern size, a fill.
struct transfer {
    uint64_t to, from;
    size_t count;
    uint32_t pattern, pattern_size;
    bool knows_target, knows_source; // which must be device pointers
};

static CUresult check(const struct transfer *transfer) {
    size_t unit = transfer->pattern_size ? transfer->pattern_size : 1,
           size = transfer->count * unit;
    RETURN_UNLESS(transfer->count <= SIZE_MAX / unit && transfer->to % unit == 0,
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(!size || (transfer->to && (transfer->from || transfer->pattern_size)),
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(!transfer->knows_target || is_known(transfer->to, size),
                  CUDA_ERROR_INVALID_VALUE);
    RETURN_UNLESS(!transfer->knows_source || is_known(transfer->from, size),
                  CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

static bool carry_out(const struct transfer *transfer) {
    if (transfer->pattern_size)
        return sim_fill(transfer->to, &transfer->pattern, transfer->pattern_size, transfer->count);
    return sim_copy(transfer->to, transfer->from, transfer->count);
}

static CUresult transfer_now(const char *call, struct transfer transfer) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(call, &context));
    RETURN_IF_ERROR(check(&transfer));
    RETURN_UNLESS(carry_out(&transfer), CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

static void carry_out_and_free(void *transfer) {
    carry_out(transfer);
    free(transfer);
}

static bool is_for_copy_engine(const struct transfer *transfer) {
    return !transfer->pattern_size && transfer->count && is_known(transfer->to, transfer->count) &&
           is_known(transfer->from, transfer->count);
}

// Memory that is not pinned is read before the call returns, or written by then.
static CUresult transfer_later(CUstream stream, struct transfer transfer) {
    struct cuda_context *context;
    struct sim_stream *work;
    RETURN_IF_ERROR(cuda_begin_in_stream(stream, &context, &work));
    RETURN_IF_ERROR(check(&transfer));
    if (is_for_copy_engine(&transfer)) {
        sim_await_copy_engine(context->device);
        sim_stream_copy(work, transfer.to, transfer.from, transfer.count);
        return CUDA_SUCCESS;
    }
    size_t staged =
        transfer.pattern_size || is_known(transfer.from, transfer.count) ? 0 : transfer.count;
    struct transfer *queued = sim_new(1, sizeof transfer + staged);
    *queued = transfer;
    if (staged) {
        queued->from = (uintptr_t)(queued + 1);
        if (!sim_copy(queued->from, transfer.from, staged)) {
            free(queued);
            return CUDA_ERROR_INVALID_VALUE;
        }
    }
    sim_stream_call(work, carry_out_and_free, queued);
    if (!is_known(transfer.to, transfer.count))
        sim_stream_wait(work);
    return CUDA_SUCCESS;
}

static struct transfer copy(uint64_t to, bool knows_target, uint64_t from, bool knows_source,
                            size_t size) {
    return (struct transfer){to, from, size, .knows_target = knows_target,
                             .knows_source = knows_source};
}

static struct transfer fill(CUdeviceptr to, uint32_t pattern, uint32_t pattern_size, size_t count) {
    return (struct transfer){to, 0, count, pattern, pattern_size, .knows_target = true};
}

CUDA_CALL cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return transfer_now(__func__, copy(to, false, from, false, size));
}

CUDA_CALL cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t size) {
    return transfer_now("cuMemcpyHtoD", copy(to, true, (uintptr_t)from, false, size));
}

CUDA_CALL cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t size) {
    return transfer_now("cuMemcpyDtoH", copy((uintptr_t)to, false, from, true, size));
}

CUDA_CALL cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return transfer_now("cuMemcpyDtoD", copy(to, true, from, true, size));
}

CUDA_CALL cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count) {
    return transfer_now("cuMemsetD8", fill(to, value, 1, count));
}

CUDA_CALL cuMemsetD16_v2(CUdeviceptr to, unsigned short value, size_t count) {
    return transfer_now("cuMemsetD16", fill(to, value, 2, count));
}

CUDA_CALL cuMemsetD32_v2(CUdeviceptr to, unsigned value, size_t count) {
    return transfer_now("cuMemsetD32", fill(to, value, 4, count));
}

CUDA_CALL cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return transfer_later(stream, copy(to, false, from, false, size));
}

CUDA_CALL cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
    return transfer_later(stream, copy(to, true, (uintptr_t)from, false, size));
}

CUDA_CALL cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) {
    return transfer_later(stream, copy((uintptr_t)to, false, from, true, size));
}

CUDA_CALL cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return transfer_later(stream, copy(to, true, from, true, size));
}

CUDA_CALL cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
    return transfer_later(stream, fill(to, value, 1, count));
}

CUDA_CALL cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
    return transfer_later(stream, fill(to, value, 4, count));
}
