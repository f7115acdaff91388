// Copies between pinned and device memory, on streams that do not wait for the default one.
#ifndef LOADER_CUDA_COPY_H
#define LOADER_CUDA_COPY_H

#include "loader/backend.h"
#include "loader/cuda/driver.h"

extern const struct copier cuda_copier;

void cuda_set_copy_context(cuda_context context);

#endif
