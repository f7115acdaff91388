// Copies by the copy engines, and what the runtime knows of a pointer.
#include "loader/sim/hsa/agent.h"

#include <pthread.h>
#include <stdlib.h>

// A GPU has an engine for each direction. Each does its copies in order.
static struct sim_stream *engine_of(const struct agent *gpu, bool writes_gpu) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct sim_stream *engines[SIM_MAX_DEVICES + 2][2]; // by the agent's handle
    pthread_mutex_lock(&lock);
    struct sim_stream **engine = &engines[gpu->handle.handle][writes_gpu];
    if (!*engine)
        *engine = sim_stream_create(gpu->device);
    pthread_mutex_unlock(&lock);
    return *engine;
}

static bool has_reached_zero(void *signal) {
    return !hsa_signal_load_scacquire((hsa_signal_t){(uintptr_t)signal});
}

static void complete(void *signal) {
    hsa_signal_subtract_screlease((hsa_signal_t){(uintptr_t)signal}, 1);
}

// An engine reaches only what a kernel would: a real one faults on other memory.
static bool is_reachable(const void *memory, size_t size) {
    struct sim_range range;
    return sim_find_range((uintptr_t)memory, &range) &&
           size <= range.address + range.size - (uintptr_t)memory;
}

static bool are_signals(const hsa_signal_t *signals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!handle_record(HANDLE_SIGNAL, signals[i].handle))
            return false;
    return true;
}

hsa_status_t hsa_amd_memory_async_copy(void *to, hsa_agent_t to_agent, const void *from,
                                       hsa_agent_t from_agent, size_t size, uint32_t earlier_count,
                                       const hsa_signal_t *earlier, hsa_signal_t completion) {
    RETURN_IF_ERROR(begin_call());
    const struct agent *target = find_agent(to_agent), *source = find_agent(from_agent);
    RETURN_UNLESS(target && source && (target->gpu || source->gpu), HSA_STATUS_ERROR_INVALID_AGENT);
    RETURN_UNLESS(!earlier == !earlier_count, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    RETURN_UNLESS(are_signals(earlier, earlier_count) && are_signals(&completion, 1),
                  HSA_STATUS_ERROR_INVALID_SIGNAL);
    RETURN_UNLESS(is_reachable(to, size) && is_reachable(from, size),
                  HSA_STATUS_ERROR_INVALID_ARGUMENT);
    if (!size) // the real runtime, too, leaves the signal alone
        return HSA_STATUS_SUCCESS;
    const struct agent *gpu = source->gpu ? source : target;
    struct sim_stream *engine = engine_of(gpu, gpu == target);
    sim_await_copy_engine(gpu->device);
    for (uint32_t i = 0; i < earlier_count; i++)
        sim_stream_poll(engine, has_reached_zero, (void *)earlier[i].handle);
    sim_stream_copy(engine, (uintptr_t)to, (uintptr_t)from, size);
    sim_stream_call(engine, complete, (void *)completion.handle);
    return HSA_STATUS_SUCCESS;
}

static hsa_agent_t owner_of(struct sim_range range) {
    struct sim_device *device = range.kind == SIM_MEMORY_HOST ? NULL : range.device;
    hsa_agent_t handle = {1};
    while (find_agent(handle)->device != device)
        handle.handle++;
    return handle;
}

hsa_status_t hsa_amd_pointer_info(const void *memory, hsa_amd_pointer_info_t *info,
                                  void *(*allocate)(size_t), uint32_t *agent_count,
                                  hsa_agent_t **agents) {
    RETURN_IF_ERROR(begin_call());
    // The list of agents with access is not simulated.
    RETURN_UNLESS(memory && info && info->size && !allocate && !agent_count && !agents,
                  HSA_STATUS_ERROR_INVALID_ARGUMENT);
    hsa_amd_pointer_info_t known = {.size = info->size < sizeof known ? info->size : sizeof known};
    struct sim_range range;
    if (sim_find_range((uintptr_t)memory, &range)) {
        known.type = HSA_EXT_POINTER_TYPE_HSA;
        known.agentBaseAddress = (void *)range.address;
        known.hostBaseAddress = range.kind == SIM_MEMORY_HOST ? known.agentBaseAddress : NULL;
        known.sizeInBytes = range.size;
        known.agentOwner = owner_of(range);
    }
    memcpy(info, &known, known.size);
    return HSA_STATUS_SUCCESS;
}
