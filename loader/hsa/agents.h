// The machine as HSA describes it: agents and their memory pools.
#ifndef LOADER_HSA_AGENTS_H
#define LOADER_HSA_AGENTS_H

#include "loader/backend.h"
#include "loader/hsa/runtime.h"

struct gpu {
    hsa_agent_t agent;
    hsa_amd_memory_pool_t device_pool, shared_pool, argument_pool;
    uint32_t resident_waves;
};

bool list_agents(uint32_t *gpu_count);
bool describe_gpu(uint32_t index, struct device_info *info);
bool find_gpu(uint32_t index, struct gpu *gpu);
bool get_free_memory(const struct gpu *gpu, uint64_t *bytes);

// Host memory that the GPU may use at the same address.
void *allocate_for_gpu(const struct gpu *gpu, hsa_amd_memory_pool_t pool, size_t size);

#endif
