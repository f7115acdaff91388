#include "test/amdgpu/host/application.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static _Noreturn void leave(hsa_status_t status, int exit_status) {
    const char *meaning = "unknown status";
    hsa_status_string(status, &meaning);
    fprintf(stderr, "%s\n", meaning);
    _exit(exit_status);
}

void must(hsa_status_t status) {
    if (status != HSA_STATUS_SUCCESS)
        leave(status, 125);
}

static void on_queue_error(hsa_status_t status, hsa_queue_t *queue, void *data) {
    (void)queue, (void)data;
    leave(status, KERNEL_FAILED);
}

static hsa_status_t on_event(const hsa_amd_event_t *event, void *data) {
    (void)data;
    fprintf(stderr, "memory fault at %#lx\n", event->memory_fault.virtual_address);
    _exit(KERNEL_FAILED);
}

static hsa_status_t keep_pool(hsa_amd_memory_pool_t pool, void *kept) {
    *(hsa_amd_memory_pool_t *)kept = pool;
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t keep_agent(hsa_agent_t agent, void *data) {
    struct application *application = data;
    hsa_device_type_t type;
    must(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    bool is_gpu = type == HSA_DEVICE_TYPE_GPU;
    *(is_gpu ? &application->gpu : &application->host) = agent;
    return hsa_amd_agent_iterate_memory_pools(
        agent, keep_pool, is_gpu ? &application->gpu_pool : &application->host_pool);
}

struct application start_application(const char *image) {
    struct application application;
    hsa_code_object_reader_t reader;
    must(hsa_init());
    must(hsa_iterate_agents(keep_agent, &application));
    must(hsa_amd_register_system_event_handler(on_event, NULL));
    must(hsa_code_object_reader_create_from_file(open(image, O_RDONLY), &reader));
    must(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL,
                                   &application.executable));
    must(hsa_executable_load_agent_code_object(application.executable, application.gpu, reader,
                                               NULL, NULL));
    must(hsa_executable_freeze(application.executable, NULL));
    must(hsa_code_object_reader_destroy(reader));
    must(hsa_queue_create(application.gpu, 64, HSA_QUEUE_TYPE_SINGLE, on_queue_error, NULL,
                          UINT32_MAX, UINT32_MAX, &application.queue));
    return application;
}

void *allocate_on_host(const struct application *application, size_t size, bool gpu_may_access) {
    void *memory;
    must(hsa_amd_memory_pool_allocate(application->host_pool, size, 0, &memory));
    if (gpu_may_access)
        must(hsa_amd_agents_allow_access(1, &application->gpu, NULL, memory));
    return memory;
}

uint64_t symbol_info(const struct application *application, const char *name,
                     hsa_executable_symbol_info_t attribute) {
    hsa_executable_symbol_t symbol;
    uint64_t value = 0;
    must(hsa_executable_get_symbol_by_name(application->executable, name, &application->gpu,
                                           &symbol));
    must(hsa_executable_symbol_get_info(symbol, attribute, &value));
    return value;
}

hsa_kernel_dispatch_packet_t packet_for(const struct application *application, const char *kernel,
                                        void *arguments) {
#define INFO(name) symbol_info(application, kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_##name)
    return (hsa_kernel_dispatch_packet_t){
        .header = HSA_PACKET_TYPE_KERNEL_DISPATCH,
        .setup = 3,
        .workgroup_size_x = 1,
        .workgroup_size_y = 1,
        .workgroup_size_z = 1,
        .grid_size_x = 1,
        .grid_size_y = 1,
        .grid_size_z = 1,
        .private_segment_size = (uint32_t)INFO(PRIVATE_SEGMENT_SIZE),
        .group_segment_size = (uint32_t)INFO(GROUP_SEGMENT_SIZE),
        .kernel_object = INFO(OBJECT),
        .kernarg_address = arguments,
    };
}

hsa_signal_t submit(const struct application *application, const void *packet) {
    hsa_queue_t *queue = application->queue;
    hsa_kernel_dispatch_packet_t copy;
    uint32_t words[sizeof copy / 4];
    memcpy(&copy, packet, sizeof copy);
    must(hsa_signal_create(1, 0, NULL, &copy.completion_signal));
    memcpy(words, &copy, sizeof words);

    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    uint32_t *entry = (uint32_t *)queue->base_address + index % queue->size * (sizeof copy / 4);
    memcpy(entry + 1, words + 1, sizeof words - sizeof *words);
    __atomic_store_n(entry, words[0], __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)index);
    return copy.completion_signal;
}

void await_zero(hsa_signal_t signal) {
    while (hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX,
                                     HSA_WAIT_STATE_BLOCKED))
        continue;
}
