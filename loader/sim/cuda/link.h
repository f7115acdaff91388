// What cuLinkComplete gives in the place of a cubin.
#ifndef LOADER_SIM_CUDA_LINK_H
#define LOADER_SIM_CUDA_LINK_H

#include "loader/sim/ptx/module.h"

bool is_linked_image(const char *image);
struct ptx_module *load_linked_image(struct sim_device *device, const char *image,
                                     struct ptx_error *error);

#endif
