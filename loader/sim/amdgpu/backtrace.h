#ifndef LOADER_SIM_AMDGPU_BACKTRACE_H
#define LOADER_SIM_AMDGPU_BACKTRACE_H

#include "loader/sim/amdgpu/code_object.h"

#include <stdio.h>

// The frames that have been printed before. A deadlock report asks for each wave's backtrace.
struct frame;

// Prints the function at `location`, then those of the calls that will return to `returns`, which
// lists the outermost first. Files and lines need a line table and llvm-symbolizer.
void print_backtrace(const struct code_object *object, struct frame **known, uint32_t location,
                     const uint32_t *returns, uint32_t return_count, FILE *out);
void free_frames(struct frame *known);

#endif
