// A kernel descriptor: the 64 bytes from which hardware sets up a kernel's waves.
#ifndef LOADER_SIM_AMDGPU_DESCRIPTOR_H
#define LOADER_SIM_AMDGPU_DESCRIPTOR_H

#include "loader/sim/amdgpu/gpu_model.h"
#include "loader/sim/amdgpu/step.h"

struct descriptor {
    u32 group_segment_size;
    u32 private_segment_size;
    u32 kernarg_size;
    u32 reserved_0;
    i64 entry_offset; // from the descriptor itself
    u32 reserved_1[5];

    // COMPUTE_PGM_RSRC3
    u32 accumulator_granules : 6, : 26;

    // COMPUTE_PGM_RSRC1
    u32 vgpr_granules : 6, sgpr_granules : 4, : 2;
    u32 float_mode : 8, : 1, dx10_clamp : 1, : 1, ieee_mode : 1, : 8;

    // COMPUTE_PGM_RSRC2
    u32 has_scratch : 1, user_sgpr_count : 5, : 1;
    u32 group_id_sgprs : 3, : 1, last_thread_id_dimension : 2, : 19;

    // Code properties
    u32 user_sgprs : 7, : 3, wave32 : 1, dynamic_stack : 1, : 20;
    u32 reserved_2;
};
_Static_assert(sizeof(struct descriptor) == 64, "the layout is hardware's");

// The registers that a wave gets. Accumulation registers follow the ordinary vector ones.
struct register_budget {
    u32 lane_count;
    u32 sgprs, vgprs, agprs;
};

// Returns NULL on success, else what is wrong with the descriptor.
const char *read_register_budget(const struct descriptor *descriptor, enum family family,
                                 struct register_budget *budget);

static inline u32 lane_row_size(const struct register_budget *budget) {
    return 8 * TEMPORARY_COUNT + 4 * (budget->vgprs + budget->agprs);
}

#endif
