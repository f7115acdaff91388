// Memory pools. The host has a fine-grained pool and one for kernel arguments; each GPU has a
// coarse-grained one. A pool's handle is its agent's, times POOL_KINDS, plus its kind.
#include "loader/sim/hsa/agent.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum pool_kind { FINE_GRAINED, KERNEL_ARGUMENTS, COARSE_GRAINED, POOL_KINDS };
enum { GRANULE = 4096 };

// Kernels cannot reach host memory until hsa_amd_agents_allow_access has been called on it.
struct host_buffer {
    struct host_buffer *next;
    void *bytes;
    size_t size;
    bool reachable;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct host_buffer *host_buffers;

static bool has_pool(const struct agent *agent, uint64_t kind) {
    return agent && (agent->gpu != NULL) == (kind == COARSE_GRAINED);
}

static const struct agent *owner_of(hsa_amd_memory_pool_t pool) {
    const struct agent *agent = find_agent((hsa_agent_t){pool.handle / POOL_KINDS});
    return has_pool(agent, pool.handle % POOL_KINDS) ? agent : NULL;
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t handle, hsa_status_t (*callback)(hsa_amd_memory_pool_t, void *), void *data) {
    RETURN_IF_ERROR(begin_call());
    const struct agent *agent = find_agent(handle);
    RETURN_UNLESS(agent, HSA_STATUS_ERROR_INVALID_AGENT);
    RETURN_UNLESS(callback, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    for (uint64_t kind = 0; kind < POOL_KINDS; kind++)
        if (has_pool(agent, kind))
            RETURN_IF_ERROR(
                callback((hsa_amd_memory_pool_t){handle.handle * POOL_KINDS + kind}, data));
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t pool,
                                          hsa_amd_memory_pool_info_t attribute, void *value) {
    static const uint32_t flags[POOL_KINDS] = {
        [FINE_GRAINED] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
        [KERNEL_ARGUMENTS] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED |
                             HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
        [COARSE_GRAINED] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
    };
    RETURN_IF_ERROR(begin_call());
    const struct agent *owner = owner_of(pool);
    RETURN_UNLESS(owner, (hsa_status_t)HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
    uint64_t size = owner->gpu ? sim_card_memory(owner->card) : host_memory();
    const struct attribute attributes[] = {
        {HSA_AMD_MEMORY_POOL_INFO_SEGMENT, 4, HSA_AMD_SEGMENT_GLOBAL},
        {HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, 4, flags[pool.handle % POOL_KINDS]},
        {HSA_AMD_MEMORY_POOL_INFO_SIZE, 8, size},
        {HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE, 8, size},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED, 1, true},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE, 8, GRANULE},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT, 8, GRANULE},
        {HSA_AMD_MEMORY_POOL_INFO_ACCESSIBLE_BY_ALL, 1, !owner->gpu},
    };
    return ANSWER(attributes, attribute, value);
}

static void *allocate_on_host(size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    struct host_buffer *buffer = sim_new(1, sizeof *buffer);
    pthread_mutex_lock(&lock);
    *buffer = (struct host_buffer){host_buffers, bytes, size, false};
    host_buffers = buffer;
    pthread_mutex_unlock(&lock);
    return bytes;
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t size, uint32_t flags,
                                          void **memory) {
    RETURN_IF_ERROR(begin_call());
    const struct agent *owner = owner_of(pool);
    RETURN_UNLESS(owner, (hsa_status_t)HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
    RETURN_UNLESS(size && memory && !flags, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    RETURN_UNLESS(size <= SIZE_MAX - GRANULE, HSA_STATUS_ERROR_INVALID_ALLOCATION);
    size = (size + GRANULE - 1) / GRANULE * GRANULE;
    *memory = owner->gpu ? (void *)sim_allocate(owner->device, SIM_MEMORY_DEVICE, size)
                         : allocate_on_host(size);
    RETURN_UNLESS(*memory, HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    return HSA_STATUS_SUCCESS;
}

// Returns the link to the buffer, or the list's last link. Call with the lock held.
static struct host_buffer **find_host_buffer(const void *memory) {
    struct host_buffer **link = &host_buffers;
    while (*link && (*link)->bytes != memory)
        link = &(*link)->next;
    return link;
}

hsa_status_t hsa_amd_memory_pool_free(void *memory) {
    RETURN_IF_ERROR(begin_call());
    pthread_mutex_lock(&lock);
    struct host_buffer **link = find_host_buffer(memory), *buffer = *link;
    if (buffer)
        *link = buffer->next;
    pthread_mutex_unlock(&lock);
    bool freed = sim_free((uintptr_t)memory);
    if (buffer)
        munmap(buffer->bytes, buffer->size);
    RETURN_UNLESS(freed || buffer || !memory, HSA_STATUS_ERROR_INVALID_ALLOCATION);
    free(buffer);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_agents_allow_access(uint32_t count, const hsa_agent_t *handles,
                                         const uint32_t *flags, const void *memory) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(count && handles && !flags && memory, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    struct sim_range range;
    bool on_device = sim_find_range((uintptr_t)memory, &range) && range.kind != SIM_MEMORY_HOST;
    bool names_gpu = false;
    for (uint32_t i = 0; i < count; i++) {
        const struct agent *agent = find_agent(handles[i]);
        RETURN_UNLESS(agent, HSA_STATUS_ERROR_INVALID_AGENT);
        // No other agent can reach a GPU's memory.
        RETURN_UNLESS(!on_device || agent->device == range.device,
                      HSA_STATUS_ERROR_OUT_OF_RESOURCES);
        names_gpu |= agent->gpu != NULL;
    }
    pthread_mutex_lock(&lock);
    struct host_buffer *buffer = *find_host_buffer(memory);
    if (buffer && names_gpu && !buffer->reachable)
        buffer->reachable = sim_register_host(buffer->bytes, buffer->size);
    pthread_mutex_unlock(&lock);
    RETURN_UNLESS(buffer || on_device, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_copy(void *to, const void *from, size_t size) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(to && from, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    RETURN_UNLESS(!size || sim_copy((uintptr_t)to, (uintptr_t)from, size),
                  HSA_STATUS_ERROR_INVALID_ARGUMENT);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_fill(void *memory, uint32_t value, size_t count) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(memory && (uintptr_t)memory % sizeof value == 0,
                  HSA_STATUS_ERROR_INVALID_ARGUMENT);
    RETURN_UNLESS(!count || sim_fill((uintptr_t)memory, &value, sizeof value, count),
                  HSA_STATUS_ERROR_INVALID_ALLOCATION);
    return HSA_STATUS_SUCCESS;
}
