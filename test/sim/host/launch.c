// launch MODULE: runs the module's kernel `test` in 2 blocks of 64 threads.
#include <cuda.h>
#include <stddef.h>

int main(int argc, char **argv) {
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    return argc != 2 || cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) ||
           cuCtxSetCurrent(context) || cuModuleLoad(&module, argv[1]) ||
           cuModuleGetFunction(&kernel, module, "test") ||
           cuLaunchKernel(kernel, 2, 1, 1, 64, 1, 1, 0, NULL, NULL, NULL) || cuCtxSynchronize();
}
