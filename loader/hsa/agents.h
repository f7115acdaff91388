// The machine as HSA describes it: agents and their memory pools.
#ifndef LOADER_HSA_AGENTS_H
#define LOADER_HSA_AGENTS_H

#include "loader/backend.h"
#include "loader/hsa/runtime.h"

enum { AGENT_NAME_SIZE = 64 };

struct gpu {
    hsa_agent_t agent, host;
    char name[AGENT_NAME_SIZE];
    hsa_amd_memory_pool_t device_pool, shared_pool, argument_pool;
    uint32_t units, waves_per_unit, simds_per_unit;
    uint32_t engines, dies;
    uint64_t address; // on the PCI bus
    bool drives_display;
    uint64_t clock_hertz; // of the real-time counter; zero if the runtime does not say
};

bool list_agents(uint32_t *gpu_count);
bool describe_gpu(uint32_t index, struct device_info *info);
bool find_gpu(uint32_t index, struct gpu *gpu);
bool find_agent(hsa_agent_t agent, struct gpu *gpu);
bool get_free_memory(const struct gpu *gpu, uint64_t *bytes);

// Host memory that the GPU may use at the same address.
void *allocate_for_gpu(const struct gpu *gpu, hsa_amd_memory_pool_t pool, size_t size);

#endif
