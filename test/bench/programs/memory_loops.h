// A loop that memory holds back, alone and with a call of libc after it, for lanec and for nvcc.
// The includer declares printf, malloc and free.
#ifndef TEST_BENCH_PROGRAMS_MEMORY_LOOPS_H
#define TEST_BENCH_PROGRAMS_MEMORY_LOOPS_H

#include <lanec/gpu.h>

// Far more than a cache holds, and at least the threads times their steps.
enum { ELEMENTS = 1 << 25 };

#ifdef __CUDACC__
__device__ float addends[ELEMENTS], factors[ELEMENTS], *volatile allocated;
#else
LANEC_EXPORTED float addends[ELEMENTS], factors[ELEMENTS], *volatile allocated;
#endif

// A step reads two floats and writes two.
LANEC_INLINE float quiet_loop(unsigned steps) {
    unsigned stride = (unsigned)lanec_thread_count();
    float sum = 0;
    for (unsigned i = (unsigned)lanec_thread_index(); i < steps * stride; i += stride) {
        addends[i] += 1;
        sum += addends[i] * factors[i];
        factors[i] = sum;
    }
    return sum;
}

LANEC_INLINE void printing_loop(unsigned steps) {
    float sum = quiet_loop(steps);
    if (lanec_thread_index() == 0)
        printf("%f\n", (double)sum);
}

LANEC_INLINE void allocating_loop(unsigned steps) {
    free(allocated = (float *)malloc(sizeof(float) + (size_t)quiet_loop(steps)));
}

#endif
