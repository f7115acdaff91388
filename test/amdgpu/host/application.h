// The least that an HSA application does. Any call that fails ends the process with status 125.
#ifndef TEST_AMDGPU_HOST_APPLICATION_H
#define TEST_AMDGPU_HOST_APPLICATION_H

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

// The exit status after a queue error or a memory fault.
enum { KERNEL_FAILED = 139 };

struct application {
    hsa_agent_t host, gpu;
    hsa_amd_memory_pool_t host_pool, gpu_pool;
    hsa_executable_t executable;
    hsa_queue_t *queue;
};

void must(hsa_status_t status);
struct application start_application(const char *image);
void *allocate_on_host(const struct application *application, size_t size, bool gpu_may_access);
uint64_t symbol_info(const struct application *application, const char *name,
                     hsa_executable_symbol_info_t attribute);

// A packet for one thread, with the segment sizes that the kernel asks for.
hsa_kernel_dispatch_packet_t packet_for(const struct application *application, const char *kernel,
                                        void *arguments);

// Takes any kind of packet, and returns the new signal that it will complete.
hsa_signal_t submit(const struct application *application, const void *packet);
void await_zero(hsa_signal_t signal);

#endif
