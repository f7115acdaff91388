// copies IMAGE KERNEL: the host's side of programs/copied.c. Says which word was missed, if any.
#include "test/amdgpu/host/application.h"

#include <stdio.h>
#include <unistd.h>

enum { READY, ANSWERED, RESULT, COPIED_OUT, COPIED_IN, ARGUMENTS_BYTES = 4096 };

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    struct application application = start_application(argv[1]);
    uint64_t *host = allocate_on_host(&application, ARGUMENTS_BYTES, true), *words;
    void **arguments = allocate_on_host(&application, ARGUMENTS_BYTES, true);
    must(hsa_amd_memory_pool_allocate(application.gpu_pool, 2 * sizeof *words, 0, (void **)&words));
    arguments[0] = words;
    arguments[1] = host;
    host[COPIED_IN] = 2;
    hsa_signal_t out, in;
    must(hsa_signal_create(1, 0, NULL, &out));
    must(hsa_signal_create(1, 0, NULL, &in));

    // The copy in is queued early, to wait for the copy out.
    must(hsa_amd_memory_async_copy(words + 1, application.gpu, host + COPIED_IN, application.host,
                                   sizeof *words, 1, &out, in));
    hsa_kernel_dispatch_packet_t packet = packet_for(&application, argv[2], arguments);
    hsa_signal_t finished = submit(&application, &packet);
    while (!__atomic_load_n(&host[READY], __ATOMIC_ACQUIRE))
        usleep(100);
    must(hsa_amd_memory_async_copy(host + COPIED_OUT, application.host, words, application.gpu,
                                   sizeof *words, 0, NULL, out));
    await_zero(in);
    __atomic_store_n(&host[ANSWERED], 1, __ATOMIC_RELEASE);
    await_zero(finished);
    puts(host[COPIED_OUT] != 1 ? "the host missed"
         : host[RESULT] != 2   ? "the GPU missed"
                               : "right");
    return 0;
}
