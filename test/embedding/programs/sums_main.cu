// The kernels of sums.cu under the CUDA runtime API, on two streams.
#include "sums.cu"

static void require(bool succeeded, const char *what) {
    if (!succeeded) {
        fprintf(stderr, "%s: %s\n", what, lanec_failure_text());
        exit(1);
    }
}
#define REQUIRE(condition) require(condition, #condition)

int main() {
    REQUIRE(lanec::stop() == LANEC_NOT_RUNNING);
    lanec_server_options greedy = lanec_server_default_options();
    greedy.heap_size = 1ull << 50;
    REQUIRE(lanec::start(&greedy) == LANEC_OUT_OF_DEVICE_MEMORY);
    REQUIRE(lanec::start() == LANEC_OK);
    REQUIRE(lanec::start() == LANEC_ALREADY_RUNNING);
    open_sums<<<1, 1>>>();
    REQUIRE(lanec::stop() == LANEC_OK);

    REQUIRE(lanec::start() == LANEC_OK);
    cudaStream_t first, second;
    REQUIRE(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking) == cudaSuccess);
    REQUIRE(cudaStreamCreate(&second) == cudaSuccess);
    add_numbers<<<4, 256, 0, first>>>();
    say_farewell<<<1, 1, 0, second>>>();
    void *memory; // an allocation, while kernels wait for the host
    REQUIRE(cudaMalloc(&memory, 1 << 20) == cudaSuccess && cudaFree(memory) == cudaSuccess);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    REQUIRE(lanec::stop() == LANEC_OK);
}
