// A CUDA Driver API application that launches its own kernel on every GPU at once, each with a
// server of its own. Usage: cuda_app IMAGE
#include "desk.h"
#include <cuda.h>
#include <lanec/application.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_GPUS = 16, BLOCKS = 2, THREADS = 40 };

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

static void prepare(struct gpu *gpu, int index, const char *image) {
    REQUIRE(cuDeviceGet(&gpu->device, index));
    REQUIRE(cuDevicePrimaryCtxRetain(&gpu->context, gpu->device));
    REQUIRE(cuCtxSetCurrent(gpu->context));
    REQUIRE(cuModuleLoad(&gpu->module, image));
    REQUIRE(cuModuleGetFunction(&gpu->kernel, gpu->module, "queue_up"));

    gpu->desk = (struct ticket){.desk = (uint32_t)index};
    REQUIRE(lanec_cuda_start(gpu->module, NULL, &gpu->server));
    REQUIRE(open_desk(gpu->server, &gpu->desk));
}

static void launch(const struct gpu *gpu) {
    REQUIRE(cuCtxSetCurrent(gpu->context));
    REQUIRE(cuLaunchKernel(gpu->kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, NULL, NULL));
}

static void finish(const struct gpu *gpu) {
    REQUIRE(lanec_stop(gpu->server));
    lanec_release(gpu->server);
    REQUIRE(cuCtxSetCurrent(gpu->context));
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
        finish(&gpus[i]);
    return 0;
}
