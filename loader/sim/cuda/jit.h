// The options that loading and linking take, and the logs among them.
#ifndef LOADER_SIM_CUDA_JIT_H
#define LOADER_SIM_CUDA_JIT_H

#include "loader/sim/cuda/driver.h"

// CU_JIT_
enum { JIT_MAX_REGISTERS, JIT_INFO_LOG = 3, JIT_INFO_LOG_SIZE, JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE };

struct jit_options {
    unsigned count;
    const int *names;
    void **values;
};

static inline bool jit_options_are_whole(struct jit_options options) {
    return !options.count || (options.names && options.values);
}

// Returns NULL if the option is not given.
void **jit_find_option(struct jit_options options, int name);

// These put the reason in the error log, or on stderr if there is none, and return the result.
CUresult jit_refuse(struct jit_options options, CUresult result, const char *reason);
CUresult jit_refuse_ptx(struct jit_options options, const struct ptx_error *error);

void jit_clear_logs(struct jit_options options);

#endif
