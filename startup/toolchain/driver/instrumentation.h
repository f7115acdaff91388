// Sanitizers, coverage and profiles: each either works or is refused.
#ifndef STARTUP_TOOLCHAIN_DRIVER_INSTRUMENTATION_H
#define STARTUP_TOOLCHAIN_DRIVER_INSTRUMENTATION_H

#include "startup/toolchain/common/base.h"

// `flags` are the user's, with no values of other flags among them.
void add_instrumentation(struct strings *command, struct strings flags);

#endif
