// Runs two of the link step's rewrites before clang's optimiser, which would take large values
// apart, and drop the structs that musttail passes. The link step finds nothing left to do.
// The others are done only here, while the code still has the shape that clang gave it.
#include "startup/toolchain/language/invokes.h"
#include "startup/toolchain/runtime/held_loops.h"
#include "startup/toolchain/workarounds/optimiser_guards.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include <lanec/protocol.h>

extern "C" {
#include "startup/toolchain/ir/rewrites.h"
}

namespace {

struct EarlyRewrites : llvm::PassInfoMixin<EarlyRewrites> {
    llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
        use_ir_context(llvm::wrap(&module.getContext()));
        const char *stamp = OBJECT_STAMP(LANEC_PROTOCOL_VERSION);
        if (module.getModuleFlag(stamp)) // IR that we wrote, given as a source
            return llvm::PreservedAnalyses::all();
        module.addModuleFlag(llvm::Module::Max, stamp, 1);
        open_invokes(module);
        narrow_bool_elements(llvm::wrap(&module));
        pass_objects_by_any_address(llvm::wrap(&module));
        guard_throwing_statics(module);
        lower_openmp_calls(llvm::wrap(&module));
        guard_statics_in_lockstep(llvm::wrap(&module));
        take_thread_addresses(llvm::wrap(&module));
        lower_tail_calls_with_structs(llvm::wrap(&module));
        pass_large_values_in_memory(llvm::wrap(&module));
        unpack_builtin_printfs(llvm::wrap(&module));
        close_invokes(module);
        return llvm::PreservedAnalyses::none();
    }
};

// The driver gives it. libc's loops are never wide.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
llvm::cl::opt<bool> holds_loops("lanec-hold-loops");

struct HoldLoops : llvm::PassInfoMixin<HoldLoops> {
    llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &known) {
        hold_loops(known.getResult<llvm::LoopAnalysis>(function),
                   known.getResult<llvm::ScalarEvolutionAnalysis>(function));
        return llvm::PreservedAnalyses::all();
    }
};

void add_at_start(llvm::PassBuilder &builder) {
    guard_optimiser(*builder.getPassInstrumentationCallbacks());
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
            passes.addPass(EarlyRewrites());
        });
    builder.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel) {
            if (holds_loops)
                passes.addPass(HoldLoops());
        });
}

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "lanec", "", add_at_start};
}
