// Has the driver compile an image, if it is PTX, and load it.
#ifndef LOADER_CUDA_JIT_H
#define LOADER_CUDA_JIT_H

#include "loader/cuda/driver.h"
#include "loader/grid.h"
#include "loader/image.h"

// Into the current context, with registers such that a block of `grid` can launch.
bool cuda_load_module(const struct image *image, const struct grid *grid, cuda_module *module);

#endif
