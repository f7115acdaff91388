#include <lanec/cuda.h>

__global__ void write_squares() {
    __shared__ FILE *file;
    if (threadIdx.x == 0 && !(file = lanec::fopen("squares.txt", "w")))
        lanec::perror("squares.txt");
    __syncthreads();
    if (file)
        lanec::fprintf(file, "%u %u\n", threadIdx.x, threadIdx.x * threadIdx.x);
}

int main() {
    lanec_status status = lanec::start();
    if (status == LANEC_OK) {
        write_squares<<<1, 256>>>();
        status = lanec::stop(); // waits for the kernel, and flushes the file
    }
    if (status != LANEC_OK)
        fprintf(stderr, "%s\n", lanec_failure_text());
    return status != LANEC_OK;
}
