#include "loader/sim/hsa/runtime.h"

#include "loader/sim/hsa/agent.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint users;
static void *handles; // a search tree
static hsa_amd_system_event_callback_t event_handler;
static void *event_data;

hsa_status_t begin_call(void) {
    RETURN_UNLESS(users, HSA_STATUS_ERROR_NOT_INITIALIZED);
    RETURN_UNLESS(!sim_call_must_fail(), HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_init(void) {
    RETURN_UNLESS(sim_configure() && create_agents(), HSA_STATUS_ERROR_INVALID_ARGUMENT);
    RETURN_UNLESS(!sim_call_must_fail(), HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    users++;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down(void) {
    RETURN_IF_ERROR(begin_call());
    users--;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t answer(const struct attribute *attributes, size_t count, unsigned id, void *value) {
    for (const struct attribute *row = attributes; value && row < attributes + count; row++) {
        if (row->id == id) {
            memcpy(value, row->bytes ? row->bytes : &row->number, row->size);
            return HSA_STATUS_SUCCESS;
        }
    }
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void *value) {
    RETURN_IF_ERROR(begin_call());
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const struct attribute attributes[] = {
        {HSA_SYSTEM_INFO_VERSION_MAJOR, 2, 1},
        {HSA_SYSTEM_INFO_VERSION_MINOR, 2, 1},
        {HSA_SYSTEM_INFO_TIMESTAMP, 8, (uint64_t)(now.tv_sec * TIMESTAMP_HERTZ + now.tv_nsec)},
        {HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, 8, TIMESTAMP_HERTZ},
        {HSA_SYSTEM_INFO_SIGNAL_MAX_WAIT, 8, UINT64_MAX},
        {HSA_SYSTEM_INFO_ENDIANNESS, 4, HSA_ENDIANNESS_LITTLE},
        {HSA_SYSTEM_INFO_MACHINE_MODEL, 4, HSA_MACHINE_MODEL_LARGE},
    };
    return ANSWER(attributes, attribute, value);
}

struct handle {
    uint64_t address;
    enum handle_kind kind;
};

static int compare_handles(const void *left, const void *right) {
    const struct handle *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

uint64_t open_handle(enum handle_kind kind, void *record) {
    struct handle *handle = sim_new(1, sizeof *handle);
    *handle = (struct handle){(uintptr_t)record, kind};
    pthread_mutex_lock(&lock);
    tsearch(handle, &handles, compare_handles);
    pthread_mutex_unlock(&lock);
    return (uintptr_t)record;
}

// Call with the lock held.
static struct handle *find_handle(uint64_t address) {
    struct handle **node = tfind(&(struct handle){address}, &handles, compare_handles);
    return node ? *node : NULL;
}

void close_handle(void *record) {
    pthread_mutex_lock(&lock);
    struct handle *handle = find_handle((uintptr_t)record);
    if (handle)
        tdelete(handle, &handles, compare_handles);
    pthread_mutex_unlock(&lock);
    free(handle);
}

void *handle_record(enum handle_kind kind, uint64_t address) {
    pthread_mutex_lock(&lock);
    const struct handle *handle = find_handle(address);
    bool is_open = handle && handle->kind == kind;
    pthread_mutex_unlock(&lock);
    return is_open ? (void *)address : NULL;
}

hsa_status_t hsa_amd_register_system_event_handler(hsa_amd_system_event_callback_t callback,
                                                   void *data) {
    RETURN_IF_ERROR(begin_call());
    pthread_mutex_lock(&lock);
    event_handler = callback;
    event_data = data;
    pthread_mutex_unlock(&lock);
    return HSA_STATUS_SUCCESS;
}

void raise_memory_fault(hsa_agent_t agent, uint64_t address) {
    const hsa_amd_event_t event = {
        .event_type = HSA_AMD_GPU_MEMORY_FAULT_EVENT,
        .memory_fault = {agent, address, HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT},
    };
    pthread_mutex_lock(&lock);
    hsa_amd_system_event_callback_t handler = event_handler;
    void *data = event_data;
    pthread_mutex_unlock(&lock);
    if (!handler || handler(&event, data) != HSA_STATUS_SUCCESS)
        abort();
}
