// nvcc's version of the loops that timed_loop.c and timed_regions.c run.
#include <stdio.h>
#include <stdlib.h>

#include "test/bench/programs/memory_loops.h"
#include "test/bench/programs/parallel_loops.h"

__device__ double arrays[3][ELEMENTS];

extern "C" __global__ void quiet_kernel(unsigned steps) {
    quiet_loop(steps);
}

extern "C" __global__ void printing_kernel(unsigned steps) {
    printing_loop(steps);
}

extern "C" __global__ void allocating_kernel(unsigned steps) {
    allocating_loop(steps);
}

extern "C" __global__ void triad_kernel(unsigned count) {
    triad(arrays[0], arrays[1], arrays[2], 3, count);
}

extern "C" __global__ void stencil_kernel(unsigned count) {
    stencil(arrays[0], arrays[1], count);
}

extern "C" __global__ void product_kernel(unsigned count) {
    product(arrays[0], arrays[1], arrays[2], count / COLUMNS, COLUMNS);
}
