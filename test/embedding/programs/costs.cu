// Kernels for nvlink to measure.
#include <lanec/cuda.h>

extern "C" __global__ void light(float *values) {
    if (values[threadIdx.x] < 0)
        lanec::printf("%f at %p\n", values[threadIdx.x], lanec::malloc(8));
}

extern "C" __global__ void without_libc(float *values) {
    values[threadIdx.x] *= 2;
}

struct Anything {
    template <class Type> __device__ operator Type() const {
        return Type();
    }
};

#define CALL(result, name, parameters, arguments) lanec::name arguments;

extern "C" __global__ void every_function() {
    Anything a, b, c, d;
    LANEC_CUDA_FORMATTERS_(CALL)
    LANEC_CUDA_FUNCTIONS_(CALL)
}
