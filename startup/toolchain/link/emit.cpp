#include "startup/toolchain/link/emit.h"

#include <llvm-c/Core.h>
#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

extern "C" {
#include "startup/toolchain/common/base.h"
}

namespace {

struct IrHook : llvm::FunctionPass {
    static inline char id;
    hook row;

    explicit IrHook(hook row) : FunctionPass(id), row(row) {}

    void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
        usage.setPreservesCFG();
    }

    bool runOnFunction(llvm::Function &function) override {
        row.on_ir(llvm::wrap(&function));
        return true;
    }
};

struct MachineHook : llvm::MachineFunctionPass {
    static inline char id;
    hook row;

    explicit MachineHook(hook row) : MachineFunctionPass(id), row(row) {}

    void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
        usage.setPreservesCFG();
        if (row.on_live_ranges)
            usage.addRequired<llvm::LiveIntervalsWrapperPass>().setPreservesAll();
        MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(llvm::MachineFunction &function) override {
        auto *wrapped = reinterpret_cast<machine_function *>(&function);
        if (row.on_live_ranges)
            row.on_live_ranges(wrapped,
                               reinterpret_cast<live_ranges *>(
                                   &getAnalysis<llvm::LiveIntervalsWrapperPass>().getLIS()));
        else
            row.on_machine_code(wrapped);
        return true;
    }
};

struct Pipeline : llvm::legacy::PassManager {
    std::vector<hook> unplaced;

    void add(llvm::Pass *pass) override {
        bool is_left_out = false;
        llvm::erase_if(unplaced, [&](const hook &row) {
            bool belongs_here = pass->getPassName() == row.before;
            if (belongs_here && row.on_ir)
                PassManager::add(new IrHook(row));
            else if (belongs_here && (row.on_machine_code || row.on_live_ranges))
                PassManager::add(new MachineHook(row));
            else if (belongs_here)
                is_left_out = true;
            return belongs_here;
        });
        if (is_left_out)
            delete pass;
        else
            PassManager::add(pass);
    }
};

} // namespace

LLVMMemoryBufferRef emit_code(LLVMTargetMachineRef machine, LLVMModuleRef program,
                              LLVMCodeGenFileType type, const hook *hooks, size_t count) {
    auto *target = reinterpret_cast<llvm::TargetMachine *>(machine);
    // What the optimiser made of undefined behaviour must not run on into the next function.
    target->Options.TrapUnreachable = target->Options.NoTrapAfterNoreturn = true;
    llvm::SmallString<0> code;
    llvm::raw_svector_ostream stream(code);
    Pipeline pipeline;
    pipeline.unplaced.assign(hooks, hooks + count);
    llvm::unwrap(program)->setDataLayout(target->createDataLayout());
    if (target->addPassesToEmitFile(pipeline, stream, nullptr,
                                    type == LLVMAssemblyFile ? llvm::CodeGenFileType::AssemblyFile
                                                             : llvm::CodeGenFileType::ObjectFile))
        fatal("this LLVM cannot generate code for %s", LLVMGetTarget(program));
    if (!pipeline.unplaced.empty())
        fatal("this LLVM has no pass \"%s\", before which lanec must work on the code",
              pipeline.unplaced.front().before);
    pipeline.run(*llvm::unwrap(program));
    return LLVMCreateMemoryBufferWithMemoryRangeCopy(code.data(), code.size(), "");
}
