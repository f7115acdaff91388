#ifndef LOADER_SIM_HSA_READER_H
#define LOADER_SIM_HSA_READER_H

#include "loader/sim/hsa/runtime.h"

// The bytes of a code object, which the application keeps unless they came from a file.
struct reader {
    const void *bytes;
    size_t size;
    bool is_mapped;
};

#endif
