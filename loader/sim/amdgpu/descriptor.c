#include "loader/sim/amdgpu/descriptor.h"

#include <stddef.h>

static const char *read_cdna3_budget(const struct descriptor *descriptor,
                                     struct register_budget *budget) {
    u32 total = 8 * (descriptor->vgpr_granules + 1U);
    u32 vgprs = 4 * (descriptor->accumulator_granules + 1U);
    u32 sgprs = 16 * (descriptor->sgpr_granules / 2 + 1U);
    if (descriptor->wave32)
        return "it asks for waves of 32, which this GPU does not have";
    if (vgprs > total)
        return "its accumulation registers start past its last register";
    *budget =
        (struct register_budget){64, sgprs < SGPR_COUNT ? sgprs : SGPR_COUNT, vgprs, total - vgprs};
    return NULL;
}

static const char *read_rdna3_budget(const struct descriptor *descriptor,
                                     struct register_budget *budget) {
    u32 vgprs = (descriptor->wave32 ? 8 : 4) * (descriptor->vgpr_granules + 1U);
    if (vgprs > 256)
        return "it asks for more than 256 vector registers";
    *budget = (struct register_budget){descriptor->wave32 ? 32 : 64, SGPR_COUNT, vgprs, 0};
    return NULL;
}

const char *read_register_budget(const struct descriptor *descriptor, enum family family,
                                 struct register_budget *budget) {
    return family == CDNA3 ? read_cdna3_budget(descriptor, budget)
                           : read_rdna3_budget(descriptor, budget);
}
