// Code generation with a place for one rewrite inside it, which LLVM's C API does not offer.
#ifndef STARTUP_TOOLCHAIN_LINK_EMIT_H
#define STARTUP_TOOLCHAIN_LINK_EMIT_H

#include <llvm-c/TargetMachine.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns NULL if the machine cannot write that type of file. `before_structurizer` gets each
// function just before the AMD back end structures its control flow, and must not change that flow.
LLVMMemoryBufferRef emit_code(LLVMTargetMachineRef machine, LLVMModuleRef program,
                              LLVMCodeGenFileType type, void (*before_structurizer)(LLVMValueRef));

#ifdef __cplusplus
}
#endif

#endif
