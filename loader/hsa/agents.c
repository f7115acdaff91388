#include "loader/hsa/agents.h"

#include "loader/failure.h"
#include "loader/hsa/display.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_AGENTS = 1024,
    // Newer than the oldest headers we build with.
    AGENT_INFO_MEMORY_AVAILABLE = 0xa015,
    AGENT_INFO_TIMESTAMP_FREQUENCY = 0xa016,
    AGENT_INFO_NUM_XCC = 0xa111,
    AGENT_INFO_MEMORY_PROPERTIES = 0xa114,
    MEMORY_PROPERTY_IS_APU = 1,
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

// An older runtime leaves the value as it is.
static bool get_newer_info(hsa_agent_t agent, unsigned attribute, void *value) {
    hsa_status_t status = hsa.hsa_agent_get_info(agent, (hsa_agent_info_t)attribute, value);
    return status == HSA_STATUS_ERROR_INVALID_ARGUMENT || check_hsa("hsa_agent_get_info", status);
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

static bool locate(struct gpu *gpu) {
    uint32_t domain, location;
    if (!get_info(gpu->agent, HSA_AMD_AGENT_INFO_DOMAIN, &domain) ||
        !get_info(gpu->agent, HSA_AMD_AGENT_INFO_BDFID, &location))
        return false;
    gpu->address = (uint64_t)domain << 32 | location;
    gpu->drives_display = drives_display(PCI_DEVICES, domain, location);
    return true;
}

static bool find_own_parts(uint32_t index, struct gpu *gpu) {
    *gpu = (struct gpu){.agent = gpus.agents[index], .host = cpus.agents[0], .dies = 1};
    return get_info(gpu->agent, HSA_AGENT_INFO_NAME, gpu->name) &&
           get_info(gpu->agent, HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, &gpu->units) &&
           get_info(gpu->agent, HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU, &gpu->waves_per_unit) &&
           get_info(gpu->agent, HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU, &gpu->simds_per_unit) &&
           get_info(gpu->agent, HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES, &gpu->engines) &&
           get_newer_info(gpu->agent, AGENT_INFO_NUM_XCC, &gpu->dies) &&
           get_newer_info(gpu->agent, AGENT_INFO_TIMESTAMP_FREQUENCY, &gpu->clock_hertz) &&
           locate(gpu) &&
           ((gpu->units && gpu->engines) ||
            fail("the HSA runtime lists a GPU without compute units")) &&
           find_pool(&gpu->agent, 1, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
                     "coarse-grained", &gpu->device_pool);
}

bool find_gpu(uint32_t index, struct gpu *gpu) {
    return find_own_parts(index, gpu) &&
           find_pool(cpus.agents, cpus.count, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
                     "fine-grained", &gpu->shared_pool) &&
           find_pool(cpus.agents, cpus.count, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
                     "kernel argument", &gpu->argument_pool);
}

bool find_agent(hsa_agent_t agent, struct gpu *gpu) {
    uint32_t count;
    if (!list_agents(&count))
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (gpus.agents[index].handle == agent.handle)
            return find_gpu(index, gpu);
    return fail("the agent is not a GPU");
}

// An instruction set has a name such as amdgcn-amd-amdhsa--gfx9-4-generic:xnack-.
static hsa_status_t consider_isa(hsa_isa_t isa, void *generic_target) {
    char name[256] = "";
    uint32_t length;
    if (!CALL_HSA(hsa_isa_get_info_alt, isa, HSA_ISA_INFO_NAME_LENGTH, &length) ||
        (length < sizeof name && !CALL_HSA(hsa_isa_get_info_alt, isa, HSA_ISA_INFO_NAME, name)))
        return HSA_STATUS_INFO_BREAK;
    const char *target = strstr(name, "gfx");
    if (target && strstr(target, "-generic"))
        snprintf(generic_target, GPU_NAME_SIZE, "%.*s", (int)strcspn(target, ":"), target);
    return HSA_STATUS_SUCCESS;
}

bool describe_gpu(uint32_t index, struct device_info *info) {
    struct gpu gpu;
    char product[AGENT_NAME_SIZE] = "";
    uint8_t properties[8] = {0};
    uint16_t sides[AXIS_COUNT];
    if (!find_own_parts(index, &gpu) ||
        !get_newer_info(gpu.agent, AGENT_INFO_MEMORY_PROPERTIES, properties) ||
        !check_iteration(
            "hsa_agent_iterate_isas",
            hsa.hsa_agent_iterate_isas(gpu.agent, consider_isa, info->generic_target)) ||
        !get_info(gpu.agent, HSA_AMD_AGENT_INFO_PRODUCT_NAME, product) ||
        !get_info(gpu.agent, HSA_AGENT_INFO_WORKGROUP_MAX_SIZE, &info->most_threads) ||
        !get_info(gpu.agent, HSA_AGENT_INFO_WORKGROUP_MAX_DIM, sides) ||
        !get_pool_info(gpu.device_pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, &info->memory))
        return false;
    snprintf(info->gpu, sizeof info->gpu, "%.*s", GPU_NAME_SIZE - 1, gpu.name);
    snprintf(info->name, sizeof info->name, "%.*s", AGENT_NAME_SIZE, *product ? product : gpu.name);
    info->resident_warps = gpu.units * gpu.waves_per_unit;
    info->identity = gpu.address;
    info->drives_display = gpu.drives_display;
    info->is_integrated = properties[0] & MEMORY_PROPERTY_IS_APU;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        info->largest.threads[axis] = sides[axis];
        info->largest.blocks[axis] = UINT32_MAX;
    }
    return true;
}

bool get_free_memory(const struct gpu *gpu, uint64_t *bytes) {
    return get_pool_info(gpu->device_pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, bytes) &&
           get_newer_info(gpu->agent, AGENT_INFO_MEMORY_AVAILABLE, bytes);
}

void *allocate_for_gpu(const struct gpu *gpu, hsa_amd_memory_pool_t pool, size_t size) {
    void *memory;
    bool allocated = CALL_HSA(hsa_amd_memory_pool_allocate, pool, size, 0, &memory) &&
                     CALL_HSA(hsa_amd_agents_allow_access, 1, &gpu->agent, NULL, memory);
    return allocated ? memory : NULL;
}
