#include "startup/toolchain/link/emit.h"

#include <llvm-c/Core.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/Target/TargetMachine.h>

namespace {

using Rewrite = void (*)(LLVMValueRef);

struct RewritePass : llvm::FunctionPass {
    static inline char id;
    Rewrite rewrite;

    explicit RewritePass(Rewrite rewrite) : FunctionPass(id), rewrite(rewrite) {}

    void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
        usage.setPreservesCFG();
    }

    bool runOnFunction(llvm::Function &function) override {
        rewrite(llvm::wrap(&function));
        return true;
    }
};

struct Pipeline : llvm::legacy::PassManager {
    Rewrite before_structurizer = nullptr;

    void add(llvm::Pass *pass) override {
        if (pass->getPassName() == "Structurize control flow")
            PassManager::add(new RewritePass(before_structurizer));
        PassManager::add(pass);
    }
};

} // namespace

LLVMMemoryBufferRef emit_code(LLVMTargetMachineRef machine, LLVMModuleRef program,
                              LLVMCodeGenFileType type, Rewrite before_structurizer) {
    auto *target = reinterpret_cast<llvm::TargetMachine *>(machine);
    llvm::SmallString<0> code;
    llvm::raw_svector_ostream stream(code);
    Pipeline pipeline;
    pipeline.before_structurizer = before_structurizer;
    llvm::unwrap(program)->setDataLayout(target->createDataLayout());
    if (target->addPassesToEmitFile(pipeline, stream, nullptr,
                                    type == LLVMAssemblyFile ? llvm::CodeGenFileType::AssemblyFile
                                                             : llvm::CodeGenFileType::ObjectFile))
        return nullptr;
    pipeline.run(*llvm::unwrap(program));
    return LLVMCreateMemoryBufferWithMemoryRangeCopy(code.data(), code.size(), "");
}
