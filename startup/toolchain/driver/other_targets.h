// Commands for a target that is not ours go to the clang that this driver shadows.
#ifndef STARTUP_TOOLCHAIN_DRIVER_OTHER_TARGETS_H
#define STARTUP_TOOLCHAIN_DRIVER_OTHER_TARGETS_H

#include "startup/toolchain/common/base.h"

const char *shadowed_clang(void);

// A clang from before 15 takes --offload-arch for CUDA and HIP only, and builds the rest for the
// CPU.
void refuse_lost_offloading(const char *clang, struct strings arguments, const char *flag);

#endif
