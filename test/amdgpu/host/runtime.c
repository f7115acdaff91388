// usage: runtime IMAGE
// The simulated HSA runtime's queues, signals, memory and handles. Prints TAP.
#include "test/amdgpu/host/application.h"
#include "test/tap.h"

#include <string.h>

static struct application application;

static bool stays_pending(hsa_signal_t signal) {
    uint64_t hertz;
    must(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &hertz));
    return hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, hertz / 50,
                                     HSA_WAIT_STATE_BLOCKED) == 1;
}

static hsa_signal_t launch_waiter(uint32_t *flag) {
    uint32_t **arguments = allocate_on_host(&application, 512, true);
    *arguments = flag;
    hsa_kernel_dispatch_packet_t packet = packet_for(&application, "await_flag.kd", arguments);
    return submit(&application, &packet);
}

static void check_queue(void) {
    uint32_t *flag = allocate_on_host(&application, sizeof *flag, true);
    hsa_signal_t gate;
    must(hsa_signal_create(1, 0, NULL, &gate));
    hsa_signal_t kernel = launch_waiter(flag);
    hsa_barrier_and_packet_t packet = {.header = HSA_PACKET_TYPE_BARRIER_AND, .dep_signal = {gate}};
    hsa_signal_t barrier = submit(&application, &packet);
    tap_check(stays_pending(kernel), "a wait times out while the kernel runs");
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    await_zero(kernel);
    tap_check(stays_pending(barrier), "a barrier packet waits for its signal");
    hsa_signal_subtract_screlease(gate, 1);
    await_zero(barrier);

    for (uint32_t i = 0; i < 2 * application.queue->size; i++)
        await_zero(submit(&application, &packet));
    tap_check(hsa_queue_load_read_index_scacquire(application.queue) ==
                  2 + 2 * application.queue->size,
              "packets go round the ring");

    *flag = 0;
    launch_waiter(flag);
    tap_check(hsa_queue_destroy(application.queue) == HSA_STATUS_SUCCESS,
              "a queue can be destroyed under a running kernel");
}

static void check_memory(void) {
    uint32_t *on_device, copy[2] = {0};
    must(hsa_amd_memory_pool_allocate(application.gpu_pool, 4096, 0, (void **)&on_device));
    must(hsa_amd_memory_fill(on_device + 1, 7, 1));
    must(hsa_memory_copy(copy, on_device, sizeof copy));
    tap_check(copy[0] != 0 && copy[1] == 7, "device memory holds garbage until it is written");
    tap_check(hsa_memory_copy(copy, on_device + 1023, sizeof copy) != HSA_STATUS_SUCCESS,
              "a copy past an allocation's end fails");
    must(hsa_amd_memory_pool_free(on_device));
    tap_check(hsa_amd_memory_pool_free(on_device) != HSA_STATUS_SUCCESS, "a second free fails");
    tap_check(
        hsa_amd_memory_pool_allocate(application.gpu_pool, 1ULL << 40, 0, (void **)&on_device) ==
            HSA_STATUS_ERROR_OUT_OF_RESOURCES,
        "device memory runs out");
}

static hsa_status_t read_isa_name(hsa_isa_t isa, void *name) {
    return hsa_isa_get_info_alt(isa, HSA_ISA_INFO_NAME, name);
}

static hsa_status_t count_kernel(hsa_executable_t executable, hsa_agent_t agent,
                                 hsa_executable_symbol_t symbol, void *count) {
    (void)executable, (void)agent;
    hsa_symbol_kind_t kind;
    must(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_TYPE, &kind));
    *(int *)count += kind == HSA_SYMBOL_KIND_KERNEL;
    return HSA_STATUS_SUCCESS;
}

static void check_handles(void) {
    char isa[64];
    int symbols = 0;
    hsa_executable_symbol_t symbol;
    must(hsa_agent_iterate_isas(application.gpu, read_isa_name, isa));
    tap_check(strstr(isa, "amdgcn-amd-amdhsa--gfx") == isa, "the GPU names its ISA");
    must(hsa_executable_iterate_agent_symbols(application.executable, application.gpu, count_kernel,
                                              &symbols));
    tap_check(symbols == 2, "both kernels are listed");
    tap_check(hsa_executable_get_symbol_by_name(application.executable, "survey", &application.gpu,
                                                &symbol) == HSA_STATUS_ERROR_INVALID_SYMBOL_NAME,
              "a kernel is found only by its descriptor's name");
    must(hsa_executable_destroy(application.executable));
    tap_check(hsa_executable_freeze(application.executable, NULL) ==
                  HSA_STATUS_ERROR_INVALID_EXECUTABLE,
              "a stale handle is an error");
    must(hsa_shut_down());
    tap_check(hsa_iterate_agents(NULL, NULL) == HSA_STATUS_ERROR_NOT_INITIALIZED,
              "calls fail after the shutdown");
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    application = start_application(argv[1]);
    check_queue();
    check_memory();
    check_handles();
    return tap_finish();
}
