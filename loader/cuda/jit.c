#include "loader/cuda/jit.h"

#include "loader/failure.h"

enum { REGISTERS_PER_BLOCK = 65536, MOST_REGISTERS = 255, THREADS_PER_REGISTER_STEP = 128 };

// A block must fit in the register file, which is handed out to four warps at a time and in
// steps of eight. Left alone, the compiler may use too many for a large block to launch.
static uintptr_t registers_for(const struct grid *grid) {
    uint64_t step = THREADS_PER_REGISTER_STEP;
    uint64_t threads = (volume(grid->threads) + step - 1) / step * step;
    uint64_t registers = REGISTERS_PER_BLOCK / threads / 8 * 8;
    return registers < MOST_REGISTERS ? registers : MOST_REGISTERS;
}

bool cuda_load_module(const struct image *image, const struct grid *grid, cuda_module *module) {
    char log[2048] = "";
    cuda_enum options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                           CU_JIT_MAX_REGISTERS};
    void *values[] = {log, (void *)(sizeof log - 1), (void *)registers_for(grid)};
    unsigned count = sizeof options / sizeof *options;
    return CUDA_CALL(cuModuleLoadDataEx, module, image->bytes, count, options, values) ||
           fail("%s: %s%s%s", image->path, failure(), *log ? ": " : "", log);
}
