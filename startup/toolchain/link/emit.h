// Code generation with places for our own passes inside it, which LLVM's C API does not offer.
#ifndef STARTUP_TOOLCHAIN_LINK_EMIT_H
#define STARTUP_TOOLCHAIN_LINK_EMIT_H

#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm-c/TargetMachine.h>

LLVM_C_EXTERN_C_BEGIN

// One of the functions runs on each function of the program. It may not change control flow.
// With none, LLVM's pass is left out.
struct hook {
    const char *before; // the display name of LLVM's pass, as llc -debug-pass=Structure prints it
    void (*on_ir)(LLVMValueRef function);
    void (*on_machine_code)(struct machine_function *function);
    // Among the register allocators, whose analyses it must keep true.
    void (*on_live_ranges)(struct machine_function *function, struct live_ranges *ranges);
};

// A hook that finds no such pass is an error.
LLVMMemoryBufferRef emit_code(LLVMTargetMachineRef machine, LLVMModuleRef program,
                              LLVMCodeGenFileType type, const struct hook *hooks, size_t count);

LLVM_C_EXTERN_C_END

#endif
