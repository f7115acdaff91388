// How a server reaches the GPU of the current CUDA context.
#ifndef LOADER_CUDA_MEMORY_H
#define LOADER_CUDA_MEMORY_H

#include <lanec/server.h>

enum { WARP_LANES = 32 };

extern const struct lanec_device cuda_memory;

#endif
