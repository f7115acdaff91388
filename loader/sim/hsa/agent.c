#include "loader/sim/hsa/agent.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    COMPUTE_UNITS = 8,
    WAVES_PER_UNIT = 32,
    NAME_SIZE = 64,
    // Newer than the oldest headers that this builds with.
    AGENT_INFO_MEMORY_AVAILABLE = 0xa015,
    AGENT_INFO_TIMESTAMP_FREQUENCY = 0xa016,
};

// The host comes first. A handle is an index plus one, and a GPU's ISA has the GPU's handle.
static struct agent agents[1 + SIM_MAX_DEVICES];
static size_t agent_count;

static void create_once(void) {
    const char *name = getenv("LANEC_SIM_AMD_GPU");
    const struct gpu_model *gpu = find_gpu_model(name && *name ? name : "gfx942");
    if (!gpu) {
        sim_report("LANEC_SIM_AMD_GPU is %s, but only gfx942 and gfx1100 are simulated", name);
        return;
    }
    const SimDeviceModel model = {
        .memory_bytes = DEVICE_MEMORY_BYTES,
        .processors = COMPUTE_UNITS,
        .threads_per_processor = WAVES_PER_UNIT * gpu->lane_count,
        .blocks_per_processor = WAVES_PER_UNIT,
    };
    agents[0].handle.handle = 1;
    for (agent_count = 1; agent_count <= sim_config.device_count; agent_count++)
        agents[agent_count] = (struct agent){{agent_count + 1}, sim_device_create(&model), gpu};
}

bool create_agents(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_once);
    return agent_count != 0;
}

const struct agent *find_agent(hsa_agent_t handle) {
    return handle.handle - 1 < agent_count ? &agents[handle.handle - 1] : NULL;
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void *), void *data) {
    TRY(begin_call());
    REQUIRE(callback, INVALID_ARGUMENT);
    for (size_t i = 0; i < agent_count; i++)
        TRY(callback(agents[i].handle, data));
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t host_info(hsa_agent_info_t attribute, void *value) {
    static const char name[NAME_SIZE] = "host", vendor[NAME_SIZE] = "CPU";
    static const struct attribute attributes[] = {
        {HSA_AGENT_INFO_NAME, NAME_SIZE, .bytes = name},
        {HSA_AMD_AGENT_INFO_PRODUCT_NAME, NAME_SIZE, .bytes = name},
        {HSA_AGENT_INFO_VENDOR_NAME, NAME_SIZE, .bytes = vendor},
        {HSA_AGENT_INFO_DEVICE, 4, HSA_DEVICE_TYPE_CPU},
        {HSA_AGENT_INFO_FEATURE, 4, 0},
        {HSA_AGENT_INFO_PROFILE, 4, HSA_PROFILE_FULL},
        {HSA_AGENT_INFO_NODE, 4, 0},
    };
    return ANSWER(attributes, attribute, value);
}

static hsa_status_t gpu_info(const struct agent *agent, hsa_agent_info_t attribute, void *value) {
    static const char vendor[NAME_SIZE] = "AMD";
    static const uint16_t group_limits[] = {MAX_GROUP_SIZE, MAX_GROUP_SIZE, MAX_GROUP_SIZE};
    static const hsa_dim3_t grid_limits = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    char name[NAME_SIZE] = "", product[NAME_SIZE] = "";
    snprintf(name, sizeof name, "%s", agent->gpu->name);
    snprintf(product, sizeof product, "lanec simulator (%s)", agent->gpu->name);
    const struct attribute attributes[] = {
        {HSA_AGENT_INFO_NAME, NAME_SIZE, .bytes = name},
        {HSA_AMD_AGENT_INFO_PRODUCT_NAME, NAME_SIZE, .bytes = product},
        {HSA_AGENT_INFO_VENDOR_NAME, NAME_SIZE, .bytes = vendor},
        {HSA_AGENT_INFO_DEVICE, 4, HSA_DEVICE_TYPE_GPU},
        {HSA_AGENT_INFO_FEATURE, 4, HSA_AGENT_FEATURE_KERNEL_DISPATCH},
        {HSA_AGENT_INFO_PROFILE, 4, HSA_PROFILE_BASE},
        {HSA_AGENT_INFO_NODE, 4, agent->handle.handle - 1},
        {HSA_AGENT_INFO_ISA, 8, agent->handle.handle},
        {HSA_AGENT_INFO_WAVEFRONT_SIZE, 4, agent->gpu->lane_count},
        {HSA_AGENT_INFO_WORKGROUP_MAX_SIZE, 4, MAX_GROUP_SIZE},
        {HSA_AGENT_INFO_WORKGROUP_MAX_DIM, sizeof group_limits, .bytes = group_limits},
        {HSA_AGENT_INFO_GRID_MAX_SIZE, 4, UINT32_MAX},
        {HSA_AGENT_INFO_GRID_MAX_DIM, sizeof grid_limits, .bytes = &grid_limits},
        {HSA_AGENT_INFO_QUEUE_MIN_SIZE, 4, MIN_QUEUE_SIZE},
        {HSA_AGENT_INFO_QUEUE_MAX_SIZE, 4, MAX_QUEUE_SIZE},
        {HSA_AGENT_INFO_QUEUE_TYPE, 4, HSA_QUEUE_TYPE_MULTI},
        {HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, 4, COMPUTE_UNITS},
        {HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU, 4, WAVES_PER_UNIT},
        {AGENT_INFO_MEMORY_AVAILABLE, 8, sim_free_bytes(agent->device)},
        {AGENT_INFO_TIMESTAMP_FREQUENCY, 8, REALTIME_HERTZ},
    };
    return ANSWER(attributes, attribute, value);
}

hsa_status_t hsa_agent_get_info(hsa_agent_t handle, hsa_agent_info_t attribute, void *value) {
    TRY(begin_call());
    const struct agent *agent = find_agent(handle);
    REQUIRE(agent, INVALID_AGENT);
    return agent->gpu ? gpu_info(agent, attribute, value) : host_info(attribute, value);
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t handle, hsa_status_t (*callback)(hsa_isa_t, void *),
                                    void *data) {
    TRY(begin_call());
    const struct agent *agent = find_agent(handle);
    REQUIRE(agent, INVALID_AGENT);
    REQUIRE(callback, INVALID_ARGUMENT);
    return agent->gpu ? callback((hsa_isa_t){handle.handle}, data) : HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value) {
    TRY(begin_call());
    const struct agent *agent = find_agent((hsa_agent_t){isa.handle});
    REQUIRE(agent && agent->gpu, INVALID_ISA);
    char name[NAME_SIZE];
    size_t size =
        (size_t)snprintf(name, sizeof name, "amdgcn-amd-amdhsa--%s", agent->gpu->name) + 1;
    const struct attribute attributes[] = {
        {HSA_ISA_INFO_NAME_LENGTH, 4, size},
        {HSA_ISA_INFO_NAME, size, .bytes = name},
    };
    return ANSWER(attributes, attribute, value);
}
