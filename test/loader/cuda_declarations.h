// Compiles only if the loader's declarations are those of NVIDIA's cuda.h.
#ifndef TEST_LOADER_CUDA_DECLARATIONS_H
#define TEST_LOADER_CUDA_DECLARATIONS_H

#include "loader/cuda/declarations.h"

#include <cuda.h>

#define SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)
#define TEXT_OF(name) #name

// cuda.h turns each name that has a newer version into that version's, by a macro.
#define CHECK_FUNCTION(name, ...)                                                                  \
    _Static_assert(SAME_TYPE(__typeof__(name), cuda_enum(__VA_ARGS__)), #name);                    \
    _Static_assert(sizeof #name == sizeof TEXT_OF(name), #name " has a newer version");
#define CHECK_CONSTANT(name, value) _Static_assert((name) == (value), #name);

CUDA_FUNCTIONS(CHECK_FUNCTION)
CUDA_CONSTANTS(CHECK_CONSTANT)

#endif
