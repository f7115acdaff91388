#include "startup/toolchain/ir/optimiser.h"
#include "startup/toolchain/workarounds/optimiser_guards.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;

struct Optimiser::Managers {
    PassInstrumentationCallbacks callbacks;
    PassBuilder builder;
    // These pass over the functions that were compiled at -O0.
    StandardInstrumentations standard;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager cycles;
    ModuleAnalysisManager modules;

    Managers(LLVMContext &context, TargetMachine *machine)
        : builder(machine, {}, std::nullopt, &callbacks), standard(context, false) {
        builder.registerLoopAnalyses(loops);
        builder.registerFunctionAnalyses(functions);
        builder.registerCGSCCAnalyses(cycles);
        builder.registerModuleAnalyses(modules);
        builder.crossRegisterProxies(loops, functions, cycles, modules);
        standard.registerCallbacks(callbacks, &modules);
        guard_optimiser(callbacks);
    }

    template <class Passes> Passes parse(StringRef pipeline) {
        Passes passes;
        if (Error error = builder.parsePassPipeline(passes, pipeline))
            fatal("%s", toString(std::move(error)).c_str());
        return passes;
    }
};

Optimiser::Optimiser(Module &program, LLVMTargetMachineRef machine)
    : managers(std::make_unique<Managers>(program.getContext(),
                                          reinterpret_cast<TargetMachine *>(machine))) {}

Optimiser::~Optimiser() = default;

void Optimiser::run(Module &program, StringRef pipeline) {
    managers->parse<ModulePassManager>(pipeline).run(program, managers->modules);
}

void Optimiser::run(Function &function, StringRef pipeline) {
    forget(function);
    managers->parse<FunctionPassManager>(pipeline).run(function, managers->functions);
}

Analyses Optimiser::analyse(Function &function) {
    run(function, "loop-simplify,lcssa");
    FunctionAnalysisManager &known = managers->functions;
    return {
        known.getResult<LoopAnalysis>(function), known.getResult<DominatorTreeAnalysis>(function),
        known.getResult<ScalarEvolutionAnalysis>(function), known.getResult<AAManager>(function)};
}

void Optimiser::forget(Function &function) {
    managers->functions.invalidate(function, PreservedAnalyses::none());
    managers->functions.clear(function, "");
}

void run_llvm_passes(LLVMModuleRef program, const char *pipeline, LLVMTargetMachineRef machine) {
    Optimiser(*unwrap(program), machine).run(*unwrap(program), pipeline);
}
