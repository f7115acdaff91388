#include "loader/cuda/memory.h"

#include "loader/cuda/driver.h"

// With unified addressing, which every 64-bit host has, the device sees it at the same address.
static void *allocate_shared(void *context, size_t size) {
    (void)context;
    void *memory;
    return CUDA_CALL(cuMemHostAlloc, &memory, size, CU_MEMHOSTALLOC_DEVICEMAP) ? memory : NULL;
}

static void *allocate_device(void *context, size_t size) {
    (void)context;
    cuda_address address;
    return CUDA_CALL(cuMemAlloc_v2, &address, size) ? (void *)address : NULL;
}

static void free_shared(void *context, void *memory) {
    (void)context;
    cuda.cuMemFreeHost(memory);
}

static void free_device(void *context, void *memory) {
    (void)context;
    cuda.cuMemFree_v2((cuda_address)memory);
}

// The copy may return before the bytes arrive, and a non-blocking stream would not wait for it.
static bool copy_to_device(void *context, void *to, const void *from, size_t size) {
    (void)context;
    return CUDA_CALL(cuMemcpyHtoD_v2, (cuda_address)to, from, size) &&
           CUDA_CALL(cuStreamSynchronize, NULL);
}

static bool copy_from_device(void *context, void *to, const void *from, size_t size) {
    (void)context;
    return CUDA_CALL(cuMemcpyDtoH_v2, to, (cuda_address)from, size);
}

static void *find_symbol(void *context, void *module, const char *name) {
    (void)context;
    size_t size;
    cuda_address address;
    return CUDA_CALL(cuModuleGetGlobal_v2, &address, &size, module, name) ? (void *)address : NULL;
}

const struct lanec_device cuda_memory = {
    .lane_count = WARP_LANES,
    .allocate_shared = allocate_shared,
    .allocate_device = allocate_device,
    .free_shared = free_shared,
    .free_device = free_device,
    .copy_to_device = copy_to_device,
    .copy_from_device = copy_from_device,
    .find_symbol = find_symbol,
};
