// A kernel for each loop of math_loops.h. Both lanec's clang and nvcc compile this file.
#include <lanec/gpu.h>
#include <math.h>

#include "test/bench/programs/math_loops.h"

#ifdef __CUDACC__
#define KERNEL extern "C" LANEC_KERNEL
__device__ volatile double kept;
#else
#define KERNEL LANEC_KERNEL
volatile double kept;
#endif

#define DEFINE_KERNEL(name)                                                                        \
    KERNEL void name##_kernel(unsigned count, unsigned point) {                                    \
        kept = name##_loop(count,                                                                  \
                           point == EVERY_POINT ? lanec_thread_id(LANEC_X) % MATH_POINTS : point); \
    }
#define DEFINE_KERNELS(name, ...) DEFINE_KERNEL(name) DEFINE_KERNEL(name##f)
DEFINE_KERNELS(nothing, )
MATH_FUNCTIONS(DEFINE_KERNELS)
