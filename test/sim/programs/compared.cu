// A kernel for each piece of work in compared.h, with a thread for each input.
#include "compared.h"

#define KERNEL(name, Real, ...)                                                                    \
    extern "C" __global__ void test_##name(const compared_input *inputs, double *results) {        \
        Real x = inputs[threadIdx.x].x, y [[maybe_unused]] = inputs[threadIdx.x].y;                \
        results[threadIdx.x] = name(__VA_ARGS__);                                                  \
    }
#define KERNELS(name, ulps, ...)                                                                   \
    KERNEL(name, double, __VA_ARGS__) KERNEL(name##f, float, __VA_ARGS__)

MATH_FUNCTIONS(KERNELS)

extern "C" __global__ void test_integers(const compared_input *inputs, uint64_t *results) {
    const compared_input &input = inputs[threadIdx.x];
    work_on_integers(input.a, input.b, results + threadIdx.x * INTEGER_RESULTS);
}
