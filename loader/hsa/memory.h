// How a server reaches an HSA agent. A module is an executable's number.
#ifndef LOADER_HSA_MEMORY_H
#define LOADER_HSA_MEMORY_H

#include "loader/hsa/agents.h"

// `gpu` becomes the device's context.
bool reach_gpu(struct gpu *gpu, struct lanec_device *device);

bool get_symbol_info(const struct gpu *gpu, hsa_executable_t executable, const char *name,
                     hsa_executable_symbol_info_t attribute, void *value);

#endif
