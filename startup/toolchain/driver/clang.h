// The clang that does the work.
#ifndef STARTUP_TOOLCHAIN_DRIVER_CLANG_H
#define STARTUP_TOOLCHAIN_DRIVER_CLANG_H

#include "startup/toolchain/common/base.h"

#include <stdio.h>

// The plugin and the link step are built against this version.
#define CLANG (LLVM_PROGRAMS "clang")
#define CXX_HEADERS (LLVM_PROGRAMS "../include/c++/v1")

// Runs a command that starts with CLANG. `text` gets what it wrote to that descriptor.
bool ask_clang(struct strings command, int descriptor, FILE **text);

#endif
