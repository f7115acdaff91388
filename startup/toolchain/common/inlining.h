// Options for LLVM's inliner, when compiling and when linking. The GPU targets multiply every
// threshold by 11, which suits small kernels but makes a whole program four times as large and its
// link take minutes. These values bring it back to about what a CPU gets.
#ifndef STARTUP_TOOLCHAIN_COMMON_INLINING_H
#define STARTUP_TOOLCHAIN_COMMON_INLINING_H

#define INLINING_OPTIONS                                                                           \
    "-inline-threshold=25", "-inlinehint-threshold=40", "-amdgpu-inline-arg-alloca-cost=10",       \
        "-amdgpu-inline-max-bb=300"

#endif
