// The exit status is the OR of what main returns on each thread.
// run: --blocks 3 --threads 40
// status: 21
#include <lanec/gpu.h>

int main(void) {
    uint64_t id = lanec_thread_index();
    return id == 0 ? 1 : id == 41 ? 4 : id == 119 ? 16 : 0;
}
