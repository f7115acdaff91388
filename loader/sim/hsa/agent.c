#include "loader/sim/hsa/agent.h"

#include "loader/sim/hsa/unit_mask.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RUNNING_UNITS = 8, // whatever the card, so that the resident waves fit in a cache
    WAVES_PER_UNIT = 32,
    NAME_SIZE = 64,
    PCI_DOMAIN = 0xffff, // in which the host has no card of its own
    // Newer than the oldest headers that this builds with.
    AGENT_INFO_MEMORY_AVAILABLE = 0xa015,
    AGENT_INFO_TIMESTAMP_FREQUENCY = 0xa016,
    AGENT_INFO_DIE_COUNT = 0xa111,
    AGENT_INFO_MEMORY_PROPERTIES = 0xa114,
    GENERIC_ISA = 1 << 16,
};

// The host comes first. A handle is an index plus one. A GPU's ISA has the GPU's handle, and its
// generic one that plus GENERIC_ISA.
static struct agent agents[1 + SIM_MAX_DEVICES];
static size_t agent_count;

// The runtime believes an override, such as 11.0.2, and a card then runs what its family can. The
// stand-ins ignore it, since it is meant for the user's own card.
static const struct gpu_model *gpu_of(const struct sim_card *card) {
    const struct gpu_model *own = find_gpu_model(card->gpu);
    const char *override = getenv("HSA_OVERRIDE_GFX_VERSION");
    if (!card->name || !override || !*override)
        return own;
    char name[NAME_SIZE], *rest;
    unsigned long major = strtoul(override, &rest, 10);
    unsigned long minor = strtoul(rest + (*rest == '.'), &rest, 10);
    unsigned long stepping = strtoul(rest + (*rest == '.'), &rest, 10);
    snprintf(name, sizeof name, "gfx%lu%lx%lx", major, minor, stepping);
    const struct gpu_model *claimed = find_gpu_model(name);
    if (!*rest && claimed && claimed->family == own->family)
        return claimed;
    sim_report("HSA_OVERRIDE_GFX_VERSION is %s, but %s cannot run code for that GPU", override,
               card->name);
    return NULL;
}

uint64_t host_memory(void) {
    return (uint64_t)(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

// An APU offers the host's RAM, and counts nothing else that lives in it.
static uint64_t memory_on_offer(const struct sim_card *card) {
    uint64_t bytes = sim_card_memory(card);
    return card->amd.is_apu && host_memory() < bytes ? host_memory() : bytes;
}

static bool create_gpus(const struct sim_card *card, size_t *count) {
    const struct gpu_model *gpu = gpu_of(card);
    if (!gpu)
        return false;
    const struct sim_device_model model = {
        .memory_bytes = memory_on_offer(card) - SCRATCH_RESERVE,
        .processors = RUNNING_UNITS,
        .threads_per_processor = WAVES_PER_UNIT * gpu->lane_count,
        .blocks_per_processor = WAVES_PER_UNIT,
        .has_stale_cache = sim_config.has_stale_l2 && gpu->family == CDNA3,
    };
    unsigned numbers[SIM_MAX_DEVICES];
    for (unsigned gpus = sim_visible_devices("ROCR_VISIBLE_DEVICES", numbers); *count <= gpus;
         ++*count)
        agents[*count] =
            (struct agent){{*count + 1}, sim_device_create(&model),        gpu,
                           card,         unmasked_units(card, *count - 1), numbers[*count - 1]};
    return true;
}

static void create_once(void) {
    const char *name = getenv("LANEC_SIM_AMD_GPU");
    const struct sim_card *card = sim_card_or_stand_in(name && *name ? name : "gfx942");
    if (!card) {
        sim_report("LANEC_SIM_AMD_GPU is %s, but only gfx942 and gfx1100 are simulated", name);
        return;
    }
    size_t count = 1;
    agents[0].handle.handle = 1;
    if (card->vendor != SIM_AMD || create_gpus(card, &count))
        agent_count = count;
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
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(callback, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    for (size_t i = 0; i < agent_count; i++)
        RETURN_IF_ERROR(callback(agents[i].handle, data));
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
    const struct sim_card *card = agent->card;
    if (card->name)
        snprintf(product, sizeof product, "simulated %s (%s)", card->name, card->product);
    else
        snprintf(product, sizeof product, "lanec simulator (%s)", agent->gpu->name);
    bool asks_for_free_bytes = (unsigned)attribute == AGENT_INFO_MEMORY_AVAILABLE;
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
        {HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, 4, card->units},
        {HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU, 4, card->threads_per_unit / agent->gpu->lane_count},
        {HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU, 4, card->register_files},
        {HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES, 4, card->amd.engines},
        {HSA_AMD_AGENT_INFO_DOMAIN, 4, PCI_DOMAIN},
        {HSA_AMD_AGENT_INFO_BDFID, 4, (agent->number + 1) << 8},
        {AGENT_INFO_DIE_COUNT, 4, card->amd.dies},
        {AGENT_INFO_MEMORY_PROPERTIES, 8, card->amd.is_apu},
        {AGENT_INFO_MEMORY_AVAILABLE, 8,
         asks_for_free_bytes ? sim_tell_free_bytes(agent->device) : 0},
        {AGENT_INFO_TIMESTAMP_FREQUENCY, 8, sim_config.clock_mhz * 1000 * 1000},
    };
    return ANSWER(attributes, attribute, value);
}

hsa_status_t hsa_agent_get_info(hsa_agent_t handle, hsa_agent_info_t attribute, void *value) {
    RETURN_IF_ERROR(begin_call());
    const struct agent *agent = find_agent(handle);
    RETURN_UNLESS(agent, HSA_STATUS_ERROR_INVALID_AGENT);
    return agent->gpu ? gpu_info(agent, attribute, value) : host_info(attribute, value);
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t handle, hsa_status_t (*callback)(hsa_isa_t, void *),
                                    void *data) {
    RETURN_IF_ERROR(begin_call());
    const struct agent *agent = find_agent(handle);
    RETURN_UNLESS(agent, HSA_STATUS_ERROR_INVALID_AGENT);
    RETURN_UNLESS(callback, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    if (!agent->gpu)
        return HSA_STATUS_SUCCESS;
    RETURN_IF_ERROR(callback((hsa_isa_t){handle.handle}, data));
    return callback((hsa_isa_t){handle.handle + GENERIC_ISA}, data);
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value) {
    RETURN_IF_ERROR(begin_call());
    bool is_generic = isa.handle > GENERIC_ISA;
    const struct agent *agent =
        find_agent((hsa_agent_t){isa.handle - (is_generic ? GENERIC_ISA : 0)});
    RETURN_UNLESS(agent && agent->gpu, HSA_STATUS_ERROR_INVALID_ISA);
    char name[NAME_SIZE];
    size_t size = (size_t)snprintf(name, sizeof name, "amdgcn-amd-amdhsa--%s",
                                   is_generic ? agent->gpu->generic_name : agent->gpu->name) +
                  1;
    const struct attribute attributes[] = {
        {HSA_ISA_INFO_NAME_LENGTH, 4, size},
        {HSA_ISA_INFO_NAME, size, .bytes = name},
    };
    return ANSWER(attributes, attribute, value);
}
