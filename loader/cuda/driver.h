// The CUDA driver's functions, found at run time, and its errors as failures.
#ifndef LOADER_CUDA_DRIVER_H
#define LOADER_CUDA_DRIVER_H

#include "loader/cuda/declarations.h"

#include <stdbool.h>

#define CUDA_ENUMERATOR(name, value) name = (value),
enum { CUDA_CONSTANTS(CUDA_ENUMERATOR) };

// NOLINTNEXTLINE(bugprone-macro-parentheses): declares a member
#define CUDA_MEMBER(name, ...) cuda_enum (*name)(__VA_ARGS__);
extern struct cuda_driver {
    CUDA_FUNCTIONS(CUDA_MEMBER)
} cuda;

bool cuda_open(const char *library);

// Fails with the call's name and the driver's words, unless `result` is success.
bool cuda_check(const char *call, cuda_enum result);
#define CUDA_CALL(name, ...) cuda_check(#name, cuda.name(__VA_ARGS__))

bool cuda_is_fault(cuda_enum result);

#endif
