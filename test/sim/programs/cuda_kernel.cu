// What nvcc makes of ordinary CUDA: shared memory, shuffles, atomics, libdevice, printf and malloc.
#include <cassert>
#include <cstdio>

__constant__ int weights[2] = {1, 2};
__device__ unsigned total;

extern "C" __global__ void test() {
    __shared__ int partial[2];
    int *own = static_cast<int *>(malloc(sizeof(int)));
    assert(own);
    *own = static_cast<int>(threadIdx.x) * weights[blockIdx.x];
    int sum = *static_cast<volatile int *>(own);
    free(own);
    for (int distance = 16; distance; distance /= 2)
        sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        unsigned block_sum = partial[0] + partial[1];
        if (unsigned other = atomicAdd(&total, block_sum)) {
            unsigned all = other + block_sum;
            printf("%u %.6f %.3f\n", all, sin(static_cast<double>(all)),
                   logf(static_cast<float>(all)));
        }
    }
}
