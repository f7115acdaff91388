// The user's arguments, in a form that the driver's own can follow.
#ifndef STARTUP_TOOLCHAIN_DRIVER_INPUTS_H
#define STARTUP_TOOLCHAIN_DRIVER_INPUTS_H

#include "startup/toolchain/common/base.h"
#include "startup/toolchain/common/vendor.h"

#define PLATFORM_MACROS "-D__LANEC__=1", "-D__unix__=1", "-D__unix=1"

// Whether the next argument belongs to another tool, or is a file name.
bool takes_value(const char *flag);

void add_users_arguments(struct strings *command, const struct vendor *vendor,
                         const char **arguments);

#endif
