// The ways round faults of the optimiser's passes, in both clang and the link step.
#ifndef STARTUP_TOOLCHAIN_WORKAROUNDS_OPTIMISER_GUARDS_H
#define STARTUP_TOOLCHAIN_WORKAROUNDS_OPTIMISER_GUARDS_H

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"

extern "C" {
#include "startup/toolchain/workarounds/workarounds.h"
}

// No extension point lies just before these passes.
inline void guard_optimiser(llvm::PassInstrumentationCallbacks &callbacks) {
    callbacks.registerBeforeNonSkippedPassCallback([](llvm::StringRef name, llvm::Any unit) {
        if (name == "InferAddressSpacesPass")
            hide_constant_pointers(llvm::wrap(llvm::any_cast<const llvm::Function *>(unit)));
        if (name != "InstCombinePass")
            return;
        const auto *function = llvm::any_cast<const llvm::Function *>(unit);
        convert_after_selects(llvm::wrap(function));
        for (const llvm::Instruction &step : llvm::instructions(function))
            if (llvm::isa<llvm::SelectInst>(step))
                turn_nested_selects(llvm::wrap(&step));
    });
}

#endif
