// Code generation with places for our own passes inside it, which LLVM's C API does not offer.
#ifndef STARTUP_TOOLCHAIN_LINK_EMIT_H
#define STARTUP_TOOLCHAIN_LINK_EMIT_H

#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// One of the two functions runs on each function of the program. It may not change control flow.
// With neither, LLVM's pass is left out.
struct hook {
    const char *before; // the display name of LLVM's pass, as llc -debug-pass=Structure prints it
    void (*on_ir)(LLVMValueRef function);
    void (*on_machine_code)(struct machine_function *function);
    bool keeps_analyses; // such as live ranges, which nothing could compute again at that point
};

// A hook that finds no such pass is an error.
LLVMMemoryBufferRef emit_code(LLVMTargetMachineRef machine, LLVMModuleRef program,
                              LLVMCodeGenFileType type, const struct hook *hooks, size_t count);

LLVM_C_EXTERN_C_END

#endif
