#include "loader/sim/amdgpu/gpu_model.h"

#include <string.h>

static const struct gpu_model models[] = {
    {"gfx942", CDNA3, 0x4c, 64, 1024, (1 << 13) - 1, "gfx9-4-generic", 0x5f},
    {"gfx1100", RDNA3, 0x41, 32, 256, (1 << 15) - 1, "gfx11-generic", 0x54},
    // What HSA_OVERRIDE_GFX_VERSION can make of a gfx1100.
    {"gfx1101", RDNA3, 0x46, 32, 256, (1 << 15) - 1, "gfx11-generic", 0x54},
    {"gfx1102", RDNA3, 0x47, 32, 256, (1 << 15) - 1, "gfx11-generic", 0x54},
    {"gfx1103", RDNA3, 0x44, 32, 256, (1 << 15) - 1, "gfx11-generic", 0x54},
};

const struct gpu_model *find_gpu_model(const char *name) {
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        if (strcmp(models[i].name, name) == 0)
            return &models[i];
    return NULL;
}
