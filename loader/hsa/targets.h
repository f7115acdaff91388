// Which code an AMD GPU runs.
#ifndef LOADER_HSA_TARGETS_H
#define LOADER_HSA_TARGETS_H

#include "loader/backend.h"

// If not, the failure says what would.
bool amd_gpu_runs(const struct device_info *info, const struct image *image);

#endif
