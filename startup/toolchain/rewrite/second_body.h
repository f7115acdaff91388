#ifndef STARTUP_TOOLCHAIN_REWRITE_SECOND_BODY_H
#define STARTUP_TOOLCHAIN_REWRITE_SECOND_BODY_H

#include <llvm/IR/Instructions.h>

struct Crossing {
    llvm::Instruction *place; // becomes its copy
    llvm::Value *condition;
};

// Gives a function a copy of its body from `start` on, for a rare case that would slow the usual
// one. At each place whose condition holds it goes on in the copy, and stays there. Returns the
// copy's blocks.
llvm::SmallVector<llvm::BasicBlock *> add_second_body(llvm::Instruction &start,
                                                      llvm::MutableArrayRef<Crossing> crossings);

#endif
