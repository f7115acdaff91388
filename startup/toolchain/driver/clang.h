// The clang that does the work.
#ifndef STARTUP_TOOLCHAIN_DRIVER_CLANG_H
#define STARTUP_TOOLCHAIN_DRIVER_CLANG_H

#include "startup/toolchain/common/base.h"

#include <stdio.h>

// The plugin and the link step are built against this version.
#define CLANG (LLVM_PROGRAMS "clang")
#define CXX_HEADERS (LLVM_PROGRAMS "../include/c++/v1")

// "++" or nothing. As clang does, the driver takes its language from its name.
const char *language_suffix(void);

// Runs a command, and says whether it succeeded. `text` gets what it wrote.
enum answer_place { STDOUT_ALONE, BOTH_STREAMS };
bool ask_program(struct strings command, enum answer_place place, FILE **text);

// Returns the driver's exit status.
int run_clang(struct strings command);

#endif
