#include "loader/sim/cuda/jit.h"

#include <string.h>

void **jit_find_option(struct jit_options options, int name) {
    for (unsigned i = 0; i < options.count; i++)
        if (options.names[i] == name)
            return &options.values[i];
    return NULL;
}

// A log's size option follows its buffer option, and returns the length used.
static bool write_log(struct jit_options options, int log, const char *message) {
    void **buffer = jit_find_option(options, log), **size = jit_find_option(options, log + 1);
    if (!buffer || !*buffer || !size || !(uint32_t)(uintptr_t)*size)
        return false;
    snprintf(*buffer, (uint32_t)(uintptr_t)*size, "%s", message);
    *size = (void *)strlen(*buffer);
    return true;
}

CUresult jit_refuse(struct jit_options options, CUresult result, const char *reason) {
    if (!write_log(options, JIT_ERROR_LOG, reason))
        sim_report("%s", reason);
    return result;
}

CUresult jit_refuse_ptx(struct jit_options options, const struct ptx_error *error) {
    static const CUresult results[] = {[PTX_INVALID] = CUDA_ERROR_INVALID_PTX,
                                       [PTX_UNLINKABLE] = CUDA_ERROR_UNKNOWN,
                                       [PTX_TOO_NEW] = CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
                                       [PTX_OUT_OF_MEMORY] = CUDA_ERROR_OUT_OF_MEMORY};
    return jit_refuse(options, results[error->kind], error->message);
}

void jit_clear_logs(struct jit_options options) {
    write_log(options, JIT_INFO_LOG, "");
    write_log(options, JIT_ERROR_LOG, "");
}
