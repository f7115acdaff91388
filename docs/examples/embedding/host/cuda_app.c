// A CUDA Driver API application that launches its own kernel on every GPU at once, each with a
// server of its own. Usage: cuda_app IMAGE
#include "desk.h"
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_GPUS = 16, BLOCKS = 2, THREADS = 40, STACK_SIZE = 8192 };

struct gpu {
    CUdevice device;
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    lanec_server *server;
    struct ticket desk;
};

static void require(int status, const char *call) {
    if (status != 0) {
        fprintf(stderr, "%s failed with status %d\n", call, status);
        exit(1);
    }
}
#define REQUIRE(call) require((int)(call), #call)

// How the server reaches the GPU. These run on our thread, in the current context.

static void *allocate_shared(void *unused, size_t size) {
    (void)unused;
    void *memory;
    return cuMemHostAlloc(&memory, size, CU_MEMHOSTALLOC_DEVICEMAP) == CUDA_SUCCESS ? memory : NULL;
}

static void free_shared(void *unused, void *memory) {
    (void)unused;
    cuMemFreeHost(memory);
}

static void *allocate_device(void *unused, size_t size) {
    (void)unused;
    CUdeviceptr memory;
    return cuMemAlloc(&memory, size) == CUDA_SUCCESS ? (void *)memory : NULL;
}

static void free_device(void *unused, void *memory) {
    (void)unused;
    cuMemFree((CUdeviceptr)memory);
}

// The copy may return before the bytes arrive, and a non-blocking stream would not wait for it.
static bool copy_to_device(void *unused, void *to, const void *from, size_t size) {
    (void)unused;
    return cuMemcpyHtoD((CUdeviceptr)to, from, size) == CUDA_SUCCESS &&
           cuCtxSynchronize() == CUDA_SUCCESS;
}

static bool copy_from_device(void *unused, void *to, const void *from, size_t size) {
    (void)unused;
    return cuMemcpyDtoH(to, (CUdeviceptr)from, size) == CUDA_SUCCESS;
}

static void *find_symbol(void *unused, void *module, const char *name) {
    (void)unused;
    CUdeviceptr address;
    return cuModuleGetGlobal(&address, NULL, module, name) == CUDA_SUCCESS ? (void *)address : NULL;
}

static const struct lanec_device cuda_access = {
    .lane_count = 32,
    .allocate_shared = allocate_shared,
    .free_shared = free_shared,
    .allocate_device = allocate_device,
    .free_device = free_device,
    .copy_to_device = copy_to_device,
    .copy_from_device = copy_from_device,
    .find_symbol = find_symbol,
};

// Everything that allocates or loads comes before any launch: the driver would wait for a kernel
// that is waiting for the host.
static void prepare(struct gpu *gpu, int index, const char *image) {
    REQUIRE(cuDeviceGet(&gpu->device, index));
    REQUIRE(cuDevicePrimaryCtxRetain(&gpu->context, gpu->device));
    REQUIRE(cuCtxSetCurrent(gpu->context));
    REQUIRE(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, STACK_SIZE));
    REQUIRE(cuModuleLoad(&gpu->module, image));
    REQUIRE(cuModuleGetFunction(&gpu->kernel, gpu->module, "queue_up"));

    gpu->desk = (struct ticket){.desk = (uint32_t)index};
    REQUIRE(lanec_server_create(&cuda_access, NULL, &gpu->server));
    REQUIRE(open_desk(gpu->server, &gpu->desk));
    REQUIRE(lanec_server_attach(gpu->server, gpu->module, NULL));
    REQUIRE(lanec_server_start(gpu->server));
}

static void launch(const struct gpu *gpu) {
    REQUIRE(cuCtxSetCurrent(gpu->context));
    REQUIRE(cuLaunchKernel(gpu->kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, NULL, NULL));
}

// Stopping writes what the kernel printed, also if it failed.
static void await(const struct gpu *gpu) {
    REQUIRE(cuCtxSetCurrent(gpu->context));
    CUresult result = cuCtxSynchronize();
    lanec_server_stop(gpu->server);
    require((int)result, "the kernel");
}

static void release(const struct gpu *gpu) {
    REQUIRE(cuCtxSetCurrent(gpu->context));
    lanec_server_destroy(gpu->server);
    REQUIRE(cuModuleUnload(gpu->module));
    REQUIRE(cuDevicePrimaryCtxRelease(gpu->device));
    printf("desk %u handed out %u tickets\n", gpu->desk.desk, gpu->desk.number);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: cuda_app IMAGE\n", stderr);
        return 2;
    }
    int count;
    REQUIRE(cuInit(0));
    REQUIRE(cuDeviceGetCount(&count));
    count = count < MAX_GPUS ? count : MAX_GPUS;

    struct gpu gpus[MAX_GPUS];
    for (int i = 0; i < count; i++)
        prepare(&gpus[i], i, argv[1]);
    for (int i = 0; i < count; i++)
        launch(&gpus[i]);
    for (int i = 0; i < count; i++)
        await(&gpus[i]);
    for (int i = 0; i < count; i++)
        release(&gpus[i]);
    return 0;
}
