// What cuLinkComplete gives in the place of a cubin.
#ifndef SIM_CUDA_LINK_H
#define SIM_CUDA_LINK_H

#include "loader/sim/ptx/module.h"

bool is_linked_image(const char *image);
PtxModule *load_linked_image(SimDevice *device, const char *image, PtxError *error);

#endif
