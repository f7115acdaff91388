// Which GPU a command asks for.
#ifndef STARTUP_TOOLCHAIN_DRIVER_PROCESSOR_H
#define STARTUP_TOOLCHAIN_DRIVER_PROCESSOR_H

#include "startup/toolchain/common/base.h"
#include "startup/toolchain/common/vendor.h"

// `name` is what -march or -mcpu gave: a GPU, "native" or NULL. clang takes only one of the two
// flags for each vendor.
void add_processor_flags(struct strings *command, const struct vendor *vendor, const char *name);

#endif
