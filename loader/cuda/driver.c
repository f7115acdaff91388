#include "loader/cuda/driver.h"

#include "loader/failure.h"
#include "loader/library.h"

struct cuda_driver cuda;

#define FUNCTION_ROW(name, ...) {#name, &cuda.name},
#define OR_RESULT_IS(name, value) || result == (name)

bool cuda_open(const char *library) {
    static const struct library_function functions[] = {CUDA_FUNCTIONS(FUNCTION_ROW){}};
    return open_library(library, functions);
}

bool cuda_check(const char *call, cuda_enum result) {
    if (result == CUDA_SUCCESS)
        return true;
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        note_shortage();
    const char *name, *meaning;
    if (cuda.cuGetErrorName(result, &name) || cuda.cuGetErrorString(result, &meaning))
        return fail("%s: CUDA error %u", call, result);
    return fail("%s: %s (%s)", call, name, meaning);
}

bool cuda_is_fault(cuda_enum result) {
    return false CUDA_FAULTS(OR_RESULT_IS);
}
