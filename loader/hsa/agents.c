#include "loader/hsa/agents.h"

#include "loader/failure.h"

#include <stdio.h>

enum {
    MOST_AGENTS = 1024,
    AGENT_NAME_SIZE = 64,
    AGENT_INFO_MEMORY_AVAILABLE = 0xa015, // newer than the oldest headers we build with
};

struct agent_list {
    hsa_agent_t agents[MOST_AGENTS];
    uint32_t count;
};

struct pool_search {
    uint32_t flag;
    hsa_amd_memory_pool_t *pool;
};

static struct agent_list cpus, gpus;

static bool get_info(hsa_agent_t agent, unsigned attribute, void *value) {
    return CALL_HSA(hsa_agent_get_info, agent, (hsa_agent_info_t)attribute, value);
}

static bool get_pool_info(hsa_amd_memory_pool_t pool, hsa_amd_memory_pool_info_t attribute,
                          void *value) {
    return CALL_HSA(hsa_amd_memory_pool_get_info, pool, attribute, value);
}

// A visitor that fails stops the iteration with HSA_STATUS_INFO_BREAK, and keeps its own failure.
static bool check_iteration(const char *call, hsa_status_t status) {
    return status != HSA_STATUS_INFO_BREAK && check_hsa(call, status);
}

static hsa_status_t add_agent(hsa_agent_t agent, void *unused) {
    (void)unused;
    hsa_device_type_t type;
    if (!get_info(agent, HSA_AGENT_INFO_DEVICE, &type))
        return HSA_STATUS_INFO_BREAK;
    struct agent_list *list = type == HSA_DEVICE_TYPE_GPU   ? &gpus
                              : type == HSA_DEVICE_TYPE_CPU ? &cpus
                                                            : NULL;
    if (list && list->count < MOST_AGENTS)
        list->agents[list->count++] = agent;
    return HSA_STATUS_SUCCESS;
}

bool list_agents(uint32_t *gpu_count) {
    cpus.count = gpus.count = 0;
    if (!check_iteration("hsa_iterate_agents", hsa.hsa_iterate_agents(add_agent, NULL)))
        return false;
    *gpu_count = gpus.count;
    return true;
}

static hsa_status_t consider_pool(hsa_amd_memory_pool_t pool, void *data) {
    struct pool_search *search = data;
    hsa_amd_segment_t segment;
    uint32_t flags;
    bool allocatable;
    if (search->pool->handle)
        return HSA_STATUS_SUCCESS;
    if (!get_pool_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment))
        return HSA_STATUS_INFO_BREAK;
    if (segment != HSA_AMD_SEGMENT_GLOBAL)
        return HSA_STATUS_SUCCESS;
    if (!get_pool_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags) ||
        !get_pool_info(pool, HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED, &allocatable))
        return HSA_STATUS_INFO_BREAK;
    if (allocatable && flags & search->flag)
        *search->pool = pool;
    return HSA_STATUS_SUCCESS;
}

// Takes several agents because a CPU socket may have no memory of its own.
static bool find_pool(const hsa_agent_t *agents, uint32_t count, uint32_t flag, const char *kind,
                      hsa_amd_memory_pool_t *pool) {
    struct pool_search search = {flag, pool};
    pool->handle = 0;
    for (uint32_t i = 0; i < count && !pool->handle; i++)
        if (!check_iteration(
                "hsa_amd_agent_iterate_memory_pools",
                hsa.hsa_amd_agent_iterate_memory_pools(agents[i], consider_pool, &search)))
            return false;
    return pool->handle || fail("the HSA runtime offers no %s memory", kind);
}

static bool find_own_parts(uint32_t index, struct gpu *gpu) {
    uint32_t units, waves_each;
    gpu->agent = gpus.agents[index];
    if (!get_info(gpu->agent, HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, &units) ||
        !get_info(gpu->agent, HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU, &waves_each))
        return false;
    gpu->resident_waves = units * waves_each;
    return find_pool(&gpu->agent, 1, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
                     "coarse-grained", &gpu->device_pool);
}

bool find_gpu(uint32_t index, struct gpu *gpu) {
    return find_own_parts(index, gpu) &&
           find_pool(cpus.agents, cpus.count, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
                     "fine-grained", &gpu->shared_pool) &&
           find_pool(cpus.agents, cpus.count, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
                     "kernel argument", &gpu->argument_pool);
}

bool describe_gpu(uint32_t index, struct device_info *info) {
    struct gpu gpu;
    char name[AGENT_NAME_SIZE] = "", product[AGENT_NAME_SIZE] = "";
    uint16_t sides[AXIS_COUNT];
    if (!find_own_parts(index, &gpu) || !get_info(gpu.agent, HSA_AGENT_INFO_NAME, name) ||
        !get_info(gpu.agent, HSA_AMD_AGENT_INFO_PRODUCT_NAME, product) ||
        !get_info(gpu.agent, HSA_AGENT_INFO_WORKGROUP_MAX_SIZE, &info->most_threads) ||
        !get_info(gpu.agent, HSA_AGENT_INFO_WORKGROUP_MAX_DIM, sides) ||
        !get_pool_info(gpu.device_pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, &info->memory))
        return false;
    snprintf(info->gpu, sizeof info->gpu, "%.*s", GPU_NAME_SIZE - 1, name);
    snprintf(info->name, sizeof info->name, "%.*s", AGENT_NAME_SIZE, *product ? product : name);
    info->resident_warps = gpu.resident_waves;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        info->largest.threads[axis] = sides[axis];
        info->largest.blocks[axis] = UINT32_MAX;
    }
    return true;
}

bool get_free_memory(const struct gpu *gpu, uint64_t *bytes) {
    hsa_status_t status =
        hsa.hsa_agent_get_info(gpu->agent, (hsa_agent_info_t)AGENT_INFO_MEMORY_AVAILABLE, bytes);
    if (status == HSA_STATUS_ERROR_INVALID_ARGUMENT) // an older runtime knows only the total
        return get_pool_info(gpu->device_pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, bytes);
    return check_hsa("hsa_agent_get_info", status);
}

void *allocate_for_gpu(const struct gpu *gpu, hsa_amd_memory_pool_t pool, size_t size) {
    void *memory;
    bool allocated = CALL_HSA(hsa_amd_memory_pool_allocate, pool, size, 0, &memory) &&
                     CALL_HSA(hsa_amd_agents_allow_access, 1, &gpu->agent, NULL, memory);
    return allocated ? memory : NULL;
}
