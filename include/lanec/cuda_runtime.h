// The host's part of <lanec/cuda.h>, for the CUDA runtime API. <lanec/application.h> says more of
// each call, and lanec_failure_text() more of a failure.
#ifndef LANEC_CUDA_RUNTIME_H
#define LANEC_CUDA_RUNTIME_H

#include <lanec/cuda.h>

namespace lanec {

// A template, so that only a program that calls start has it.
template <class Error> __global__ void flush_(Error *error) {
    *error = __lanec_cuda_flush();
}

enum { MOST_DEVICES_ = 256 };

// The current device's server once it has started, for opcodes of your own; else null.
inline lanec_server *&server() {
    static lanec_server *servers[MOST_DEVICES_ + 1];
    int device;
    return servers[cudaGetDevice(&device) == cudaSuccess && device < MOST_DEVICES_ ? device
                                                                                   : MOST_DEVICES_];
}

// Serves the current device's kernels until stop.
template <class Error = int> lanec_status start(const lanec_server_options *options = nullptr) {
    int count;
    cudaFunction_t flush;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess)
        return lanec_fail_(LANEC_NO_GPU, cudaGetErrorString(error));
    error = cudaFree(nullptr); // makes the device's context current
    if (error == cudaSuccess)
        error = cudaGetFuncBySymbol(&flush, (const void *)flush_<Error>);
    if (error != cudaSuccess)
        return lanec_fail_(error == cudaErrorMemoryAllocation ? LANEC_OUT_OF_DEVICE_MEMORY
                                                              : LANEC_DRIVER_FAILED,
                           cudaGetErrorString(error));
    return lanec_cuda_start_with_(flush, options, &server());
}

// Waits for the current device's kernels, flushes every stream, and stops.
inline lanec_status stop() {
    return lanec_stop(server());
}

} // namespace lanec

#endif
