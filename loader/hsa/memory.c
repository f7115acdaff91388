#include "loader/hsa/memory.h"

static void *allocate_shared(void *context, size_t size) {
    const struct gpu *gpu = context;
    return allocate_for_gpu(gpu, gpu->shared_pool, size);
}

static void *allocate_device(void *context, size_t size) {
    const struct gpu *gpu = context;
    void *memory;
    return CALL_HSA(hsa_amd_memory_pool_allocate, gpu->device_pool, size, 0, &memory) ? memory
                                                                                      : NULL;
}

static void free_memory(void *context, void *memory) {
    (void)context;
    hsa.hsa_amd_memory_pool_free(memory);
}

static bool copy(void *context, void *to, const void *from, size_t size) {
    (void)context;
    return CALL_HSA(hsa_memory_copy, to, from, size);
}

bool get_symbol_info(const struct gpu *gpu, hsa_executable_t executable, const char *name,
                     hsa_executable_symbol_info_t attribute, void *value) {
    hsa_executable_symbol_t symbol;
    return CALL_HSA(hsa_executable_get_symbol_by_name, executable, name, &gpu->agent, &symbol) &&
           CALL_HSA(hsa_executable_symbol_get_info, symbol, attribute, value);
}

static void *find_symbol(void *context, void *module, const char *name) {
    uint64_t address;
    bool found = get_symbol_info(context, (hsa_executable_t){(uintptr_t)module}, name,
                                 HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, &address);
    return found ? (void *)address : NULL;
}

bool reach_gpu(struct gpu *gpu, struct lanec_device *device) {
    *device = (struct lanec_device){.context = gpu,
                                    .allocate_shared = allocate_shared,
                                    .allocate_device = allocate_device,
                                    .free_shared = free_memory,
                                    .free_device = free_memory,
                                    .copy_to_device = copy,
                                    .copy_from_device = copy,
                                    .find_symbol = find_symbol};
    return CALL_HSA(hsa_agent_get_info, gpu->agent, HSA_AGENT_INFO_WAVEFRONT_SIZE,
                    &device->lane_count);
}
