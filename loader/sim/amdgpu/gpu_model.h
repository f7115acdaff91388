// The GPUs that are simulated.
#ifndef LOADER_SIM_AMDGPU_GPU_MODEL_H
#define LOADER_SIM_AMDGPU_GPU_MODEL_H

#include <stdint.h>

enum family { CDNA3, RDNA3 };

enum {
    MAX_GROUP_SIZE = 1024,
    LDS_BYTES = 64 * 1024,
};

struct gpu_model {
    const char *name;
    enum family family;
    uint32_t elf_machine; // the low byte of a code object's flags
    uint32_t lane_count;  // unless a kernel asks otherwise
    // A wave's scratch memory is a number of granules, which must fit a register field.
    uint32_t scratch_granule, max_scratch_granules;
    // The generic target whose code it also runs.
    const char *generic_name;
    uint32_t generic_machine;
};

// Returns NULL for any other name.
const struct gpu_model *find_gpu_model(const char *name);

#endif
