// Generates code with a hook before the pass that the argument names.
#include "startup/toolchain/link/emit.h"

#include <llvm-c/Core.h>
#include <stdio.h>

static void say_so(LLVMValueRef function) {
    (void)function;
    puts("the hook ran");
}

int main(int argc, char **argv) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMSetTarget(module, "amdgcn-amd-amdhsa");
    LLVMValueRef function =
        LLVMAddFunction(module, "f", LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, 0));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    LLVMBuildRetVoid(builder);
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), LLVMGetTarget(module), "gfx942",
                                "", LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
    emit_code(machine, module, LLVMObjectFile, &(struct hook){argv[argc - 1], .on_ir = say_so}, 1);
}
